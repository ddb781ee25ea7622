package dev.reins.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.AcpClient;
import dev.reins.client.AcpClientBuilder;
import dev.reins.client.Policy;
import dev.reins.client.Rule;
import dev.reins.client.json.Json;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Decision;
import dev.reins.client.model.Event;
import dev.reins.client.system.Threads;
import dev.reins.client.transport.AgentCommand;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.testkit.Peer;
import dev.reins.testkit.Script;
import dev.reins.testkit.ScriptedAgent;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A client whose scripted agent uses its terminals and files. */
class ConfinedClientTest {
    @AutoClose
    private UserMachine user;

    @AutoClose
    private ServerSocket server;

    private final List<Decision> decisions = new CopyOnWriteArrayList<>();
    private final List<String> outputs = new CopyOnWriteArrayList<>();
    private String fetch;

    @BeforeEach
    void prepare(@TempDir Path folder) throws IOException {
        user = new UserMachine(folder);
        server = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
        fetch = "curl -s http://localhost:" + server.getLocalPort() + "; ";
        Threads.daemon("server", () -> {
            while (!server.isClosed()) {
                try (Socket socket = server.accept()) {
                    socket.getOutputStream().write("HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nhi".getBytes(UTF_8));
                    socket.getInputStream().readAllBytes();
                } catch (IOException closed) {
                    // The test is over.
                }
            }
        });
    }

    private void run(Peer peer, String line) {
        Json terminal = peer.result("terminal/create", Json.object("command", "sh", "args", List.of("-c", line)));
        peer.result("terminal/wait_for_exit", terminal);
        outputs.add(peer.result("terminal/output", terminal).get("output").string());
    }

    private void play(SandboxBuilder sandbox, UnaryOperator<AcpClientBuilder> setUp, Script turn) {
        ScriptedAgent agent = ScriptedAgent.playing(peer -> {
            peer.timeLimit(Duration.ofSeconds(60));
            peer.open();
            turn.play(peer);
            peer.end();
        });
        AcpClientBuilder builder = AcpClient.builder()
                .agent(agent)
                .sandbox(user.start(sandbox))
                .permissions(Policy.auto())
                .on(Event.QuestionResolved.class, resolved -> decisions.add(resolved.decision()));
        try (AcpClient client = setUp.apply(builder).connect()) {
            client.newSession(user.work).prompt("go").await();
        }
        agent.verify();
    }

    private List<String> aboutHosts() {
        return decisions.stream()
                .filter(each -> each.subject().equals("host"))
                .map(each -> each.by() + " " + each.granted())
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"once, 2, 0", "session, 1, 0", "save, 1, 1"})
    void aYesForOnceCoversAllConnectionsOfOneToolCall(String option, int questions, int saves) {
        List<String> saved = new CopyOnWriteArrayList<>();
        play(
                user.builder().onHostSaved(saved::add),
                client -> client.answerWith(question -> new Answer.Choose(option)),
                peer -> {
                    for (String call : List.of("first", "second")) {
                        peer.update("tool_call", Json.object("toolCallId", call, "title", call));
                        run(peer, fetch + fetch);
                    }
                });
        assertThat(outputs).containsExactly("hihi", "hihi");
        assertThat(aboutHosts()).hasSize(questions).containsOnly("PERSON true");
        assertThat(saved).hasSize(saves);
    }

    @Test
    void withNobodyToAskAHostIsDeclinedEvenUnderAll() {
        play(user.builder(), client -> client.permissions(Policy.all()), peer -> run(peer, fetch + fetch));
        assertThat(outputs).singleElement().asString().startsWith("Blocked by the Reins sandbox");
        assertThat(aboutHosts()).containsExactly("NOBODY false");
    }

    @Test
    void aListedPortIsReachedWithOrWithoutTheProxyAndRecordedOnce() {
        play(
                user.builder().hosts(List.of("localhost:" + server.getLocalPort())),
                client -> client,
                peer -> run(peer, fetch + fetch.replace("-s", "-s --noproxy '*'")));
        assertThat(outputs).containsExactly("hihi");
        assertThat(aboutHosts()).containsExactly("SANDBOX true");
    }

    @Test
    void autoGrantsWhatStaysInsideAndTheRulesStillHold() {
        Policy policy = Policy.auto().withRules(List.of(Rule.path(Rule.Effect.ASK, "asked")));
        play(user.builder(), client -> client.permissions(policy), peer -> {
            for (String path : List.of("new/file", "../.bashrc", ".git/config", "asked")) {
                peer.requestPermission(
                        Json.object("kind", "edit", "locations", List.of(Json.object("path", user.work + "/" + path))));
            }
            peer.result("fs/write_text_file", Json.object("path", user.work + "/new/file", "content", "text"));
            outputs.add(peer.call("fs/write_text_file", Json.object("path", user.work + "/.git/hooks/x", "content", ""))
                    .at("error", "message")
                    .string());
        });
        assertThat(decisions.stream().limit(4).map(each -> each.by() + " " + each.granted()))
                .containsExactly("POLICY true", "SANDBOX false", "SANDBOX false", "NOBODY false");
        assertThat(user.work.resolve("new/file")).hasContent("text");
        assertThat(outputs).singleElement().asString().contains("read-only");
    }

    @Test
    void nothingRunsUnconfinedByMistake() {
        assertThatThrownBy(AcpClient.builder().agent(ScriptedAgent.playing()).permissions(Policy.auto())::build)
                .hasMessageContaining("needs a sandbox");
        Sandbox sandbox = user.start(user.builder());
        assertThatThrownBy(AcpClient.builder()
                        .agent(RemoteAgent.at("ws://127.0.0.1:" + server.getLocalPort()))
                        .sandbox(sandbox)::build)
                .hasMessageContaining("no sandbox can hold it");
        sandbox.close();
        assertThatThrownBy(AcpClient.builder().agent(AgentCommand.of("true")).sandbox(sandbox)::connect)
                .hasMessageContaining("The sandbox has ended");
    }
}
