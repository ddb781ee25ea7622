package dev.reins.agents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.AcpClient;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.json.Json;
import dev.reins.client.model.AuthMethod;
import dev.reins.client.transport.AgentCommand;
import dev.reins.testkit.Script;
import dev.reins.testkit.ScriptedAgent;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SignInTest extends MachineFixture {
    private static final String WEB = "{'id':'web','name':'Browser'}";
    private static final String KEY =
            "{'id':'key','type':'env_var','vars':[{'name':'TEST_KEY'},{'name':'TEST_REGION','optional':true,'secret':false}]}";

    private final List<String> asked = new ArrayList<>();
    private final List<ProcessBuilder> run = new ArrayList<>();
    private Map<String, String> typed = Map.of();
    private int exitStatus;

    private final SignIn.Person person = new SignIn.Person() {
        @Override
        public Optional<AuthMethod> choose(List<AuthMethod> methods) {
            asked.add("choose");
            return Optional.of(methods.getFirst());
        }

        @Override
        public Map<String, String> enter(AuthMethod.Environment method) {
            method.variables().forEach(variable -> asked.add(variable.name() + " " + variable.secret()));
            return typed;
        }

        @Override
        public int run(ProcessBuilder process) {
            run.add(process);
            return exitStatus;
        }
    };

    /** An agent that opens sessions once it has been told to authenticate, and only with TEST_KEY. */
    static final class Gate {
        private Gate() {}

        public static void main(String[] args) {
            ScriptedAgent.playing(peer -> {
                        peer.initialize(offer(KEY));
                        AtomicBoolean open = new AtomicBoolean();
                        peer.untilClosed(request -> {
                            if (request.at("params", "methodId").hasValue()) {
                                open.set("right".equals(System.getenv("TEST_KEY")));
                            }
                            if (open.get()) {
                                peer.answer(request, Json.object("sessionId", "s"));
                            } else {
                                peer.fail(request, -32000, "Sign in");
                            }
                        });
                    })
                    .serve(System.in, System.out);
        }
    }

    private static Json offer(String... methods) {
        return Json.object("authMethods", Json.parse(("[" + String.join(",", methods) + "]").replace('\'', '"')));
    }

    /** A client of an agent that accepts every method but {@code openai-api-key}, and notes which it is asked for. */
    private static AcpClient connect(List<String> tried, String... methods) {
        return connect(tried, offer(methods));
    }

    private static AcpClient connect(List<String> tried, Json handshake) {
        Script script = peer -> {
            peer.initialize(handshake);
            peer.untilClosed(request -> {
                String method = request.at("params", "methodId").string("session");
                tried.add(method);
                if (method.matches("openai-api-key|session")) {
                    peer.fail(request, -32000, "Sign in");
                } else {
                    peer.answer(request, Json.object());
                }
            });
        };
        return AcpClient.builder().agent(ScriptedAgent.playing(script, script)).connect();
    }

    private Agent agent(String... argv) {
        for (String name :
                List.of("GEMINI_API_KEY", "GOOGLE_API_KEY", "MOONSHOT_API_KEY", "OPENAI_API_KEY", "CODEX_API_KEY")) {
            env.putIfAbsent(name, "");
        }
        return Agent.custom("test", AgentCommand.of(List.of(argv))).withEnv(env);
    }

    @ParameterizedTest
    @CsvSource({
        "MOONSHOT_API_KEY, moonshot-api-key",
        "CODEX_API_KEY, api-key",
        "TEST_KEY, key",
        "TEST_REGION, ",
        "OTHER, "
    })
    void unattendedOnlyAMethodWhoseKeyIsSetIsStarted(String variable, String expected) {
        env.put(variable, "value");
        List<String> tried = new CopyOnWriteArrayList<>();
        try (AcpClient client = connect(
                tried,
                WEB,
                "{'id':'tty','type':'terminal'}",
                "{'id':'moonshot-api-key'}",
                "{'id':'api-key','_meta':{'api-key':{'provider':'openai'}}}",
                KEY)) {
            assertThat(agent("any").signInUnattended(client)).isEqualTo(expected != null);
        }
        assertThat(tried).isEqualTo(Stream.ofNullable(expected).toList());
    }

    @ParameterizedTest
    @CsvSource({
        "gemini --acp,                 any,        key",
        "npx @google/gemini-cli --acp, any,        key",
        "qwen --acp,                   any,        key",
        "wrapper,                      gemini-cli, key",
        "wrapper,                      qwen-code,  key",
        "wrapper,                      a-fork,     gemini-api-key",
        "wrapper,                      a-fork,     vertex-ai"
    })
    void anAgentThatWouldDeleteItsSignInAuthenticatesOnlyByAPersonsChoice(String command, String name, String method) {
        env.putAll(Map.of("TEST_KEY", "k", "GEMINI_API_KEY", "k", "GOOGLE_API_KEY", "k"));
        Json handshake = offer(method.equals("key") ? KEY : "{'id':'" + method + "'}")
                .with("agentInfo", Json.object("name", name));
        Agent agent = agent(command.split(" ", -1)).withStrategy(SignIn.Strategy.ENVIRONMENT);
        List<String> tried = new CopyOnWriteArrayList<>();
        try (AcpClient client = connect(tried, handshake)) {
            assertThat(agent.signInUnattended(client)).isFalse();
            assertThat(tried).isEmpty();
            new SignIn(agent, person).now(client, null);
        }
        assertThat(asked).containsExactly("choose");
        assertThat(tried).containsExactly(method);
    }

    @Test
    void aKeyIsNotWrittenOverTheSignInWithWhichCodexOpenedASession() {
        env.put("OPENAI_API_KEY", "k");
        Script script = peer -> {
            peer.initialize(offer("{'id':'api-key','_meta':{'api-key':{'provider':'openai'}}}")
                    .with("agentInfo", Json.object("name", "@agentclientprotocol/codex-acp")));
            peer.untilClosed(request -> peer.answer(request, Json.object("sessionId", "s")));
        };
        try (AcpClient client =
                AcpClient.builder().agent(ScriptedAgent.playing(script)).connect()) {
            assertThat(agent("wrapper").signInUnattended(client)).isTrue();
            client.newSession(folder);
            assertThat(agent("wrapper").signInUnattended(client)).isFalse();
        }
    }

    @Test
    void aKeyThatIsRefusedGivesWayToTheNext() {
        env.putAll(Map.of("OPENAI_API_KEY", "p", "TEST_KEY", "k"));
        List<String> tried = new CopyOnWriteArrayList<>();
        try (AcpClient client = connect(tried, "{'id':'openai-api-key'}", KEY)) {
            assertThat(agent("any").signInUnattended(client)).isTrue();
        }
        assertThat(tried).containsExactly("openai-api-key", "key");
    }

    @ParameterizedTest
    @CsvSource({
        "NONE, session",
        "PRE_CONFIGURED, session",
        "ENVIRONMENT, session key session",
        "INTERACTIVE, session key session"
    })
    void aCallIsTriedFirstAndAtMostOnceMore(SignIn.Strategy strategy, String expected) {
        env.put("TEST_KEY", "k");
        List<String> tried = new CopyOnWriteArrayList<>();
        SignIn signIn = new SignIn(agent("any").withStrategy(strategy), person);
        try (AcpClient client = connect(tried, WEB, KEY)) {
            assertThatThrownBy(() -> signIn.whenNeeded(client, () -> client.newSession(folder)))
                    .isInstanceOf(AgentErrorException.class);
        }
        assertThat(String.join(" ", tried)).isEqualTo(expected);
        assertThat(asked).isEmpty();
    }

    @Test
    void enteredVariablesReachARestartedAgent() {
        typed = Map.of("TEST_KEY", "right", "UNASKED", "x");
        SignIn signIn = new SignIn(Agent.custom("gate", AgentCommand.of(java(Gate.class))), person);
        try (AcpClient client = AcpClient.builder().agent(signIn).connect()) {
            assertThat(signIn.whenNeeded(client, () -> client.newSession(folder))
                            .id())
                    .isEqualTo("s");
        }
        assertThat(asked).containsExactly("choose", "TEST_KEY true", "TEST_REGION false");
    }

    @Test
    void aMissingValueOrAnUnknownMethodIsNamed() {
        SignIn signIn = new SignIn(agent("any"), person);
        try (AcpClient client = connect(new ArrayList<>(), WEB, KEY, "{'id':'new','type':'_future'}")) {
            assertThatThrownBy(() -> signIn.now(client, "key")).hasMessageContaining("needs TEST_KEY.");
            assertThatThrownBy(() -> signIn.now(client, "new")).hasMessageEndingWith("Choose one of: web, key.");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'type':'terminal','args':['in'],'_meta':{'terminal-auth':{'command':'other'}} | npx -y opencode-ai@1.0.0 acp -v in
            '_meta':{'type':'terminal','args':['in']}                                    | npx -y opencode-ai@1.0.0 -v in
            '_meta':{'terminal-auth':{'command':'opencode','args':['in']}}               | npx -y opencode-ai@1.0.0 in
            '_meta':{'terminal-auth':{'command':'other','args':['a b']}}                 | other a b
            """)
    void eachFormOfATerminalMethodRunsItsCommandAndNeverAuthenticates(String form, String expected) throws IOException {
        program("npx", "");
        program("other", "");
        List<String> tried = new CopyOnWriteArrayList<>();
        SignIn signIn =
                new SignIn(agent("npx", "-y", "opencode-ai@1.0.0", "acp", "-v").withCwd(folder), person);
        try (AcpClient client = connect(tried, "{'id':'tty'," + form + "}")) {
            assertThat(signIn.now(client, null)).isPresent();
        }
        assertThat(String.join(" ", run.getFirst().command())).isEqualTo(folder + "/bin/" + expected);
        assertThat(run.getFirst().directory()).isEqualTo(folder.toFile());
        assertThat(tried).isEmpty();
    }

    @Test
    void anAgentWithASetUpOfItsOwnIsNotStartedForIt() throws IOException {
        Path goose = program("goose", "");
        exitStatus = 7;
        SignIn signIn = new SignIn(agent("goose", "acp"), person);
        try (AcpClient client = AcpClient.builder().agent(signIn).build()) {
            assertThatThrownBy(() -> signIn.now(client, null)).hasMessageContaining("exit status 7");
        }
        assertThat(run.getFirst().command()).containsExactly(goose.toString(), "configure");
    }
}
