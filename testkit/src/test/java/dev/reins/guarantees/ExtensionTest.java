package dev.reins.guarantees;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.reins.client.ClientMethod;
import dev.reins.client.Extension;
import dev.reins.client.failure.MethodException;
import dev.reins.client.json.Json;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.ClientState;
import dev.reins.client.model.McpServer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExtensionTest extends PipedClient {
    private static final Json ABOUT = json("{description:'Greets', params:{name:'string'}}");

    private void add(String name, ClientMethod.Handler handler) {
        builder.extension(() -> List.of(new ClientMethod(name, ABOUT, handler)));
    }

    @BothVersions
    void methodsAreAdvertisedInBothPlaces(int version) {
        add("custom/greet", params -> null);
        open(version);
        Json offer = sent("initialize").getFirst().at("params", version == 1 ? "clientCapabilities" : "capabilities");
        assertThat(offer.at("_meta", "reins", "methods")).isEqualTo(Json.object("_custom/greet", ABOUT));
        assertThat(offer.get("experimental")).isEqualTo(Json.object("custom/greet", ABOUT));
        assertThat(offer.at("_meta", "terminal_output").isTrue()).isEqualTo(version == 1);
    }

    @Test
    void anUnderscoreMayBeAddedButNotDropped() {
        add("custom/greet", params -> params.get("name"));
        add("_acme/ping", params -> null);
        open(1);
        assertThat(agent.result("custom/greet", json("{name:'Ada'}"))).isEqualTo(Json.of("Ada"));
        assertThat(agent.result("_custom/greet", json("{name:'Bo'}"))).isEqualTo(Json.of("Bo"));
        assertThat(agent.result("_acme/ping", EMPTY)).isEqualTo(EMPTY);
        assertThat(errorCode(agent.call("acme/ping", EMPTY))).isEqualTo(-32601);
        assertThat(errorCode(agent.call("_acme/other", EMPTY))).isEqualTo(-32601);
    }

    @Test
    void whateverAHandlerThrowsIsItsReply() {
        add("_a/error", params -> {
            throw new StackOverflowError();
        });
        add("_a/own", params -> {
            throw new MethodException(404, "No such ticket", Json.of(7));
        });
        open(1);
        assertThat(agent.call("_a/error", EMPTY).get("error"))
                .isEqualTo(json("{code:-32603, message:'java.lang.StackOverflowError'}"));
        assertThat(agent.call("_a/own", EMPTY).get("error"))
                .isEqualTo(json("{code:404, message:'No such ticket', data:7}"));
    }

    @Test
    void aHandlerMayCallTheAgentBack() {
        add("_a/relay", params -> client.request("_b/ask", EMPTY));
        open(1);
        Json id = agent.ask("_a/relay", EMPTY);
        serve("_b/ask", Json.of(42));
        assertThat(agent.replyTo(id).get("result")).isEqualTo(Json.of(42));
        client.notify("_b/tell", json("{n:1}"));
        assertThat(agent.expect("_b/tell")).isEqualTo(json("{jsonrpc:'2.0', method:'_b/tell', params:{n:1}}"));
    }

    @Test
    void aHandlerIsInterruptedOnceNobodyWaitsForIt() {
        var entered = new Semaphore(0);
        var interrupts = new AtomicInteger();
        add("_a/wait", params -> {
            try {
                entered.release();
                new CountDownLatch(1).await();
                return null;
            } finally {
                interrupts.incrementAndGet();
            }
        });
        open(1);
        Json id = agent.ask("_a/wait", EMPTY);
        agent.ask("_a/wait", EMPTY);
        eventually(() -> assertThat(entered.availablePermits()).isEqualTo(2));
        agent.notify("$/cancel_request", Json.object("requestId", id));
        assertThat(errorCode(agent.replyTo(id))).isEqualTo(-32800);
        eventually(() -> assertThat(interrupts).hasValue(1));
        crash();
        eventually(() -> assertThat(interrupts).hasValue(2));
    }

    @Test
    void notificationsAreHandledInOrderAndNeverAnswered() {
        List<Integer> seen = new CopyOnWriteArrayList<>();
        add("_a/note", params -> {
            seen.add(params.get("n").integer().intValue());
            return EMPTY;
        });
        open(1);
        int before = agent.received().size();
        List<Integer> numbers = IntStream.range(0, 200).boxed().toList();
        numbers.forEach(n -> agent.notify("_a/note", Json.object("n", n)));
        eventually(() -> assertThat(seen).isEqualTo(numbers));
        sync();
        assertThat(agent.received()).hasSize(before + 1);
    }

    @Test
    void reservedMalformedAndRepeatedNamesAreRefused() {
        for (String name : List.of(
                "fs/read_text_file", "session/update", "$/x", "initialize", "_reins/x", "rpc.x", "", "_", "a b")) {
            assertThatIllegalArgumentException().as(name).isThrownBy(() -> new ClientMethod(name, ABOUT, p -> p));
        }
        add("a/b", params -> null);
        add("_a/b", params -> null);
        assertThatIllegalStateException().isThrownBy(() -> build(1)).withMessage("The method _a/b is added twice");
    }

    @Test
    void aServiceJoinsEachSessionAndStopsWithTheClient() {
        var stopped = new CompletableFuture<Void>();
        builder.extension(new Extension() {
            @Override
            public List<ClientMethod> methods() {
                return List.of();
            }

            @Override
            public Service start(AgentInfo info) {
                return new Service() {
                    @Override
                    public List<McpServer> mcpServers() {
                        return List.of(new McpServer.Stdio("own", "tool", List.of(), Map.of()));
                    }

                    @Override
                    public void close() {
                        stopped.complete(null);
                    }
                };
            }
        });
        open(1);
        assertThat(sent("session/new").getFirst().at("params", "mcpServers"))
                .isEqualTo(json("[{name:'own', command:'tool', args:[], env:[]}]"));
        var rival = new McpServer.Stdio("own", "rival", List.of(), Map.of());
        var opened = client.newSessionAsync(setup().withMcpServers(List.of(rival)));
        assertThat(agent.newSession().at("params", "mcpServers").items())
                .map(server -> server.get("name").string() + " "
                        + server.get("command").string())
                .containsExactly("own rival", "own2 tool");
        done(opened);
        assertThat(stopped).isNotDone();
        close();
        assertThat(stopped).isDone();
    }

    @Test
    void aServiceThatCannotStartFailsTheConnectAndStopsTheAgent() {
        builder.extension(new Extension() {
            @Override
            public List<ClientMethod> methods() {
                return List.of();
            }

            @Override
            public Service start(AgentInfo info) {
                throw new NoClassDefFoundError("Missing");
            }
        });
        build(1);
        var connected = client.connectAsync();
        nextConnection().initialize();
        assertThat(connected)
                .failsWithin(TIME_LIMIT)
                .withThrowableThat()
                .withCauseInstanceOf(NoClassDefFoundError.class);
        assertThat(client.state()).isEqualTo(ClientState.DISCONNECTED);
    }
}
