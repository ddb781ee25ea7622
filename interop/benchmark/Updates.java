package dev.reins.benchmark;

import com.agentclientprotocol.sdk.client.AcpAsyncClient;
import com.agentclientprotocol.sdk.client.transport.AgentParameters;
import com.agentclientprotocol.sdk.client.transport.StdioAcpClientTransport;
import com.agentclientprotocol.sdk.spec.AcpSchema;
import dev.reins.client.AcpClient;
import dev.reins.client.Session;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.transport.AgentCommand;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import reactor.core.publisher.Mono;

/** Updates a second, from a child's stdout to a listener. An invocation opens a session and waits for one turn in it. */
@Fork(1)
@Warmup(iterations = 5, time = 2)
@Measurement(iterations = 5, time = 1)
@OutputTimeUnit(TimeUnit.SECONDS)
@OperationsPerInvocation(Updates.PER_TURN)
public class Updates {
    /** Fewer than the backlog from which Reins joins chunks, so that each is a call of the listener. */
    static final int PER_TURN = 10_000;

    private static final Path CWD = Path.of("").toAbsolutePath();

    /** The agent, and the count of what a listener has had of it. */
    @State(Scope.Benchmark)
    public static class Stream {
        @Param({"text", "tools"})
        public String workload;

        // A turn's end follows its listener's calls, in both clients.
        private int heard;
        private long characters;

        String[] arguments() {
            return new String[] {System.getProperty("replay.agent"), workload, Integer.toString(PER_TURN)};
        }

        void hear(String text) {
            heard++;
            characters += text.length();
        }

        long endTurn() {
            if (heard != PER_TURN) {
                throw new IllegalStateException("The listener had " + heard + " updates of " + PER_TURN);
            }
            heard = 0;
            return characters;
        }
    }

    @State(Scope.Benchmark)
    public static class Reins {
        AcpClient client;

        @Setup
        public void connect(Stream stream) {
            var builder = AcpClient.builder().agent(AgentCommand.of("python3", stream.arguments()));
            if (stream.workload.equals("text")) {
                builder.on(Event.MessageChunk.class, chunk -> stream.hear(chunk.text()));
            } else {
                builder.on(Event.EntryChanged.class, changed -> {
                    if (changed.entry() instanceof Entry.ToolCall call) {
                        stream.hear(call.id());
                    }
                });
            }
            client = builder.connect();
        }

        @TearDown
        public void close() {
            client.close();
        }
    }

    @State(Scope.Benchmark)
    public static class Sdk {
        AcpAsyncClient client;

        @Setup
        public void connect(Stream stream) {
            var agent =
                    AgentParameters.builder("python3").args(stream.arguments()).build();
            client = com.agentclientprotocol.sdk.client.AcpClient.async(new StdioAcpClientTransport(agent))
                    .sessionUpdateConsumer(notification -> {
                        switch (notification.update()) {
                            case AcpSchema.AgentMessageChunk chunk ->
                                stream.hear(((AcpSchema.TextContent) chunk.content()).text());
                            case AcpSchema.ToolCall call -> stream.hear(call.toolCallId());
                            case AcpSchema.ToolCallUpdateNotification call -> stream.hear(call.toolCallId());
                            default -> {}
                        }
                        return Mono.empty();
                    })
                    .build();
            client.initialize().block();
        }

        @TearDown
        public void close() {
            client.closeGracefully().block();
        }
    }

    @Benchmark
    public long reins(Reins reins, Stream stream) {
        try (Session session = reins.client.newSession(CWD)) {
            session.prompt("go").await();
        }
        return stream.endTurn();
    }

    @Benchmark
    public long sdk(Sdk sdk, Stream stream) {
        List<AcpSchema.ContentBlock> prompt = List.of(new AcpSchema.TextContent("go"));
        sdk.client
                .newSession(new AcpSchema.NewSessionRequest(CWD.toString(), List.of()))
                .flatMap(session -> sdk.client.prompt(new AcpSchema.PromptRequest(session.sessionId(), prompt)))
                .block();
        return stream.endTurn();
    }
}
