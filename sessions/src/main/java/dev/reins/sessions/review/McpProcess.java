package dev.reins.sessions.review;

import dev.reins.client.failure.AcpException;
import dev.reins.client.transport.AgentCommand;
import dev.reins.client.transport.Transport;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * MCP on the stdio of a program that is run as an agent is: in its own process group, without {@code REINS_TOKEN}, and
 * stopped with all that it started. The SDK's own transport does none of that.
 */
final class McpProcess implements McpClientTransport, Transport.Receiver {
    private final McpJsonMapper mapper;
    private final Consumer<String> onGone;
    private final Transport.Channel channel;
    private volatile Function<Mono<JSONRPCMessage>, Mono<JSONRPCMessage>> handler = message -> message;

    /** Starts the program. */
    McpProcess(AgentCommand command, McpJsonMapper mapper, Consumer<String> onGone) {
        this.mapper = mapper;
        this.onGone = onGone;
        this.channel = command.open(this);
    }

    @Override
    public Mono<Void> connect(Function<Mono<JSONRPCMessage>, Mono<JSONRPCMessage>> receiver) {
        handler = receiver;
        return Mono.empty();
    }

    @Override
    public Mono<Void> sendMessage(JSONRPCMessage message) {
        return Mono.<Void>fromRunnable(() -> send(message)).subscribeOn(Schedulers.boundedElastic());
    }

    private synchronized void send(JSONRPCMessage message) {
        try {
            channel.send(mapper.writeValueAsString(message));
        } catch (IOException e) {
            throw new AcpException("It no longer reads its input.", e);
        }
    }

    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
        return mapper.convertValue(data, type);
    }

    @Override
    public void close() {
        channel.abort();
    }

    @Override
    public Mono<Void> closeGracefully() {
        return Mono.fromRunnable(this::close);
    }

    @Override
    public void frame(String text) {
        try {
            handler.apply(Mono.just(McpSchema.deserializeJsonRpcMessage(mapper, text)))
                    .onErrorComplete()
                    .subscribe();
        } catch (IOException | RuntimeException noise) {
            // Servers print banners and logs on stdout too.
        }
    }

    @Override
    public void oversized(String outline, long bytes) {
        onGone.accept("It sent a message of " + bytes + " bytes.");
    }

    @Override
    public void stderr(String line) {}

    @Override
    public void closed(String reason, @Nullable Integer exitStatus) {
        onGone.accept(exitStatus == null ? "It has ended." : "It exited with status " + exitStatus + ".");
    }
}
