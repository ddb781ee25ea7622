package dev.reins.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoomQuestionsTest {
    private static final String PERMISSION = "session/request_permission";
    private static final Json CALL = Json.object("toolCallId", "t", "title", "Edit", "kind", "edit");

    private HubFixture fixture;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        fixture = new HubFixture(folder);
    }

    @AfterEach
    void stop() {
        fixture.close();
    }

    private static Json failure(Json request, int code) {
        return Json.object(
                "jsonrpc", "2.0", "id", request.get("id"), "error", Json.object("code", code, "message", "no"));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void theFirstRealAnswerWinsAndALateJoinerMayGiveIt(int protocol) {
        fixture.protocol = protocol;
        fixture.serve(agent -> {
            agent.open();
            agent.say(agent.requestPermission(CALL, "allow_once", "reject_once"));
            agent.end();
            agent.linger();
        });
        SocketPeer a = fixture.join("a");
        a.prompt("go");
        Json request = a.expect(PERMISSION);
        a.answer(request, Json.object("outcome", Json.object("outcome", "selected", "optionId", "no such option")));
        a.write(failure(request, -32601));
        a.call("amux/none", Json.object());

        SocketPeer late = fixture.join("late");
        assertThat(late.amux("agent_request_opened").get("requestId")).isEqualTo(request.get("id"));
        late.choose(late.expect(PERMISSION), "allow_once");
        Json resolved = a.amux("agent_request_resolved");
        assertThat(resolved.get("resolvedBy").string()).isEqualTo("late");
        assertThat(resolved.at("result", "outcome", "optionId").string()).isEqualTo("allow_once");
        a.amux("turn_complete");
        assertThat(a.chunks()).containsExactly("allow_once");

        SocketPeer later = fixture.join("later");
        later.call("amux/none", Json.object());
        assertThat(later.methods())
                .containsSubsequence("amux/agent_request_opened", "amux/agent_request_resolved")
                .doesNotContain(PERMISSION);
    }

    @Test
    void aStaleAnswerNeverSettlesANewQuestionUnderTheSameId() {
        fixture.serve(agent -> {
            agent.open();
            for (int i = 0; i < 2; i++) {
                agent.ask(7, PERMISSION, agent.permissionParams(CALL, "allow_once", "reject_once"));
                agent.say(agent.replyTo(7).at("result", "outcome", "optionId").string());
            }
            agent.end();
            agent.linger();
        });
        SocketPeer a = fixture.join("a");
        SocketPeer slow = fixture.attach("slow");
        a.prompt("go");
        Json first = slow.expect(PERMISSION);
        assertThat(first.get("id")).isEqualTo(Json.of(7));
        a.choose(a.expect(PERMISSION), "allow_once");
        Json second = a.expect(PERMISSION);
        slow.choose(first, "allow_once");
        slow.call("amux/none", Json.object());
        a.choose(second, "reject_once");
        a.amux("turn_complete");
        assertThat(a.chunks()).containsExactly("allow_once", "reject_once");
    }

    @Test
    void aQuestionEndsByAnErrorByTheAgentOrWithItsTurn() {
        Semaphore seen = new Semaphore(0);
        fixture.serve(agent -> {
            agent.open();
            Json params = agent.permissionParams(CALL, "allow_once");
            agent.say(agent.result(PERMISSION, params).at("outcome", "outcome").string());
            Json id = agent.ask(PERMISSION, params);
            seen.acquireUninterruptibly();
            agent.notify("$/cancel_request", Json.object("requestId", id));
            agent.ask(PERMISSION, params);
            seen.acquireUninterruptibly();
            agent.end();
            agent.linger();
        });
        SocketPeer peer = fixture.join("a");
        int prompt = peer.prompt("go");
        peer.write(failure(peer.expect(PERMISSION), -32603));
        for (int i = 0; i < 2; i++) {
            peer.expect(PERMISSION);
            seen.release();
        }
        peer.replyTo(prompt);
        assertThat(peer.chunks()).containsExactly("cancelled");
        assertThat(Stream.generate(() -> peer.amux("agent_request_resolved")
                                .get("resolvedBy")
                                .string())
                        .limit(3))
                .containsExactly("a", "agent:cancelled", "mux:turn-ended");
        assertThat(peer.methods())
                .containsOnlyOnce("$/cancel_request")
                .endsWith("amux/agent_request_resolved", "amux/turn_complete", "reply");
    }

    @Test
    void theHubServesFilesAndTerminalsAndAsksThePeersWhetherItMay() throws IOException {
        Files.writeString(fixture.outside.resolve("secret"), "secret");
        fixture.serve(agent -> {
            agent.open();
            Json file = Json.object("path", fixture.workspace.resolve("a.txt").toString());
            agent.result("fs/write_text_file", file.with("content", "written"));
            agent.say(agent.result("fs/read_text_file", file).get("content").string());
            Json outside = Json.object("path", fixture.outside.resolve("secret").toString());
            agent.say("refused "
                    + agent.call("fs/read_text_file", outside).get("error").isObject());
            agent.result("terminal/wait_for_exit", agent.result("terminal/create", Json.object("command", "echo hi")));
            agent.end();
            agent.linger();
        });
        SocketPeer peer = fixture.join("a");
        int prompt = peer.prompt("go");
        Json write = peer.expect(PERMISSION);
        assertThat(write.at("params", "toolCall", "title").string()).contains("a.txt");
        assertThat(fixture.workspace.resolve("a.txt")).doesNotExist();
        peer.choose(write, "allow_once");
        peer.choose(peer.expect(PERMISSION), "allow_once");
        peer.replyTo(prompt);
        assertThat(peer.chunks()).containsExactly("written", "refused true");
        assertThat(peer.all().toString()).contains(Base64.getEncoder().encodeToString("hi\n".getBytes(UTF_8)));
        assertThat(peer.methods()).noneMatch(method -> method.matches("(fs|terminal)/.*"));
    }

    @Test
    void whatThePolicySettlesIsPutToNobody() {
        fixture.approve = "none";
        fixture.serve(agent -> {
            agent.open();
            agent.say(agent.requestPermission(CALL, "allow_once", "reject_once"));
            agent.end();
            agent.linger();
        });
        SocketPeer peer = fixture.join("a");
        peer.replyTo(peer.prompt("go"));
        assertThat(peer.chunks()).containsExactly("reject_once");
        assertThat(peer.methods()).doesNotContain(PERMISSION, "amux/agent_request_opened");
    }

    @Test
    void whatIsFilledIntoAFormReachesTheAgentAlone() {
        Json schema = Json.object("type", "object", "properties", Json.object("pin", Json.object("type", "string")));
        fixture.serve(agent -> {
            agent.open();
            Json form = Json.object("mode", "form", "message", "PIN?", "requestedSchema", schema);
            agent.say(""
                    + agent.result("elicitation/create", form)
                            .at("content", "pin")
                            .string()
                            .length());
            agent.end();
            agent.linger();
        });
        SocketPeer a = fixture.join("a");
        SocketPeer b = fixture.join("b");
        a.prompt("go");
        a.answer(
                a.expect("elicitation/create"),
                Json.object("action", "accept", "content", Json.object("pin", "oak-7")));
        b.amux("turn_complete");
        assertThat(b.chunks()).containsExactly("5");
        assertThat(b.all().toString()).contains("PIN?").doesNotContain("oak-7");
    }
}
