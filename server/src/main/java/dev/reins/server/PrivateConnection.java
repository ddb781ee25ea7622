package dev.reins.server;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.conventions.RpcException;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.system.Threads;
import dev.reins.client.transport.Transport;
import dev.reins.server.peer.Backpressure;
import dev.reins.server.peer.CheckedParams;
import dev.reins.server.peer.CloseReason;
import dev.reins.server.peer.EncodedMessage;
import dev.reins.server.peer.HubLog;
import dev.reins.server.peer.ParamsGuard;
import dev.reins.server.peer.PeerConnection;
import dev.reins.server.peer.PeerHandler;
import dev.reins.store.input.UsageException;
import dev.reins.store.masking.Masker;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Relays ACP between one peer and an agent of its own, which starts at the peer's {@code initialize} and ends with the
 * connection. Ids pass unchanged, and what the peer sends is encoded afresh, so that the agent reads exactly what the
 * guard has read.
 *
 * <p>{@code sending} is held during each write to the agent.
 */
public final class PrivateConnection implements Transport.Receiver {
    private static final int MAX_OPEN_REQUESTS = 10_000;

    /** Completes when the agent and all that it started have ended. */
    public final CompletableFuture<Void> stopped = new CompletableFuture<>();

    private final PeerConnection connection;
    private final Transport agent;
    private final ParamsGuard guard;
    private final Masker masker;
    private final HubLog log;
    private final Object sending = new Object();
    private final Map<Json, CheckedParams> open = new ConcurrentHashMap<>();
    private final CompletableFuture<Transport.@Nullable Channel> channel = new CompletableFuture<>();
    private final AtomicBoolean claimed = new AtomicBoolean();
    private volatile boolean showsNotices;
    private volatile boolean leaving;
    private volatile String lastStderr = "";

    public PrivateConnection(PeerConnection connection, Transport agent, ParamsGuard guard, Masker masker, HubLog log) {
        this.connection = connection;
        this.agent = agent;
        this.guard = guard;
        this.masker = masker;
        this.log = log;
    }

    public PeerHandler handler() {
        return new PeerHandler(this::receive, this::disconnected);
    }

    private void receive(Json message) {
        Json id = message.get("id");
        String method = message.get("method").string();
        if (method == null) {
            Json error = message.get("error");
            send(error.hasValue() ? JsonRpc.error(id, error) : JsonRpc.result(id, message.get("result")));
            return;
        }
        try {
            CheckedParams checked = guard.check(method, message.get("params"));
            if (!claimed.get() && (id.isAbsent() || !method.equals(AcpMethods.INITIALIZE))) {
                throw new RpcException(JsonRpc.INVALID_REQUEST, "Send initialize first.");
            } else if (!id.isAbsent()) {
                expect(id, checked);
            }
            if (!claimed.getAndSet(true)) {
                start(checked.params());
            }
            send(JsonRpc.request(id, method, checked.params()));
        } catch (RpcException refusal) {
            if (!id.isAbsent()) {
                connection.send(EncodedMessage.error(id, refusal.json()));
            }
        }
    }

    private void expect(Json id, CheckedParams checked) {
        if (open.size() >= MAX_OPEN_REQUESTS) {
            throw RpcException.internal("More than " + MAX_OPEN_REQUESTS + " requests are open.");
        }
        Json session = Json.object("sessionId", checked.params().get("sessionId"));
        open.put(id, new CheckedParams(session, checked.workspace(), checked.leftOut()));
    }

    private void start(Json offer) {
        showsNotices = offer.at("clientCapabilities", "session", "notices").hasValue();
        try {
            channel.complete(agent.open(this));
        } catch (AcpException | UsageException e) {
            closed(String.valueOf(e.getMessage()), null);
        } finally {
            channel.complete(null);
        }
    }

    private void send(Json message) {
        Transport.Channel opened = channel.getNow(null);
        if (opened == null) {
            return;
        }
        String text = message.toString();
        try {
            synchronized (sending) {
                opened.send(text);
            }
            opened.working();
        } catch (IOException e) {
            // The transport reports the end, with the agent's exit status.
            opened.close();
        }
    }

    @Override
    public void frame(String text) {
        Backpressure.await(() -> leaving ? 0 : connection.backlog());
        Json value = JsonRpc.parse(text);
        List<Json> messages = EncodedMessage.within(value);
        if (messages.isEmpty()) {
            log.info("agent: " + text);
        }
        for (Json message : messages) {
            CheckedParams call = EncodedMessage.isResponse(message) ? open.remove(message.get("id")) : null;
            Json result = message.get("result");
            showsNotices |= result.get("protocolVersion").equals(Json.of(2));
            if (call != null && call.wasChanged() && result.isObject()) {
                connection.send(EncodedMessage.of(message.with("result", call.report(result))));
                tell(call, result);
            } else {
                connection.send(value.isArray() ? EncodedMessage.of(message) : new EncodedMessage(message, text));
            }
        }
        Transport.Channel opened = channel.getNow(null);
        if (opened != null && !open.isEmpty()) {
            opened.working();
        }
    }

    private void tell(CheckedParams call, Json result) {
        String session =
                result.get("sessionId").string(call.params().get("sessionId").string(""));
        if (showsNotices && !session.isEmpty()) {
            connection.send(EncodedMessage.notice(session, "info", call.sentence()));
        }
    }

    @Override
    public void oversized(String outline, long bytes) {
        Json message = JsonRpc.parse(outline);
        Json id = message.get("id");
        Json error = RpcException.internal(
                        "A message of the agent's was past the limit of " + (Transport.MAX_FRAME_BYTES >> 20) + " MiB.")
                .json();
        log.warning("A message of " + bytes + " bytes from an agent was skipped.");
        if (EncodedMessage.isRequest(message)) {
            Thread.startVirtualThread(() -> send(JsonRpc.error(id, error)));
        } else if (open.remove(id) != null) {
            connection.send(EncodedMessage.error(id, error));
        }
    }

    @Override
    public void stderr(String text) {
        lastStderr = text.isBlank() ? lastStderr : text;
        log.info("agent: " + text);
    }

    @Override
    public void closed(String reason, @Nullable Integer exitStatus) {
        if (!leaving) {
            String why = masker.text((reason + "\n" + lastStderr).strip());
            log.warning(why);
            end(CloseReason.AGENT_FAILED, why);
        }
    }

    /** Fails the open requests, and closes the connection. */
    public void end(CloseReason why, String reason) {
        for (Json id : List.copyOf(open.keySet())) {
            if (open.remove(id) != null) {
                connection.send(
                        EncodedMessage.error(id, RpcException.internal(reason).json()));
            }
        }
        connection.close(why, reason);
        disconnected();
    }

    private void disconnected() {
        leaving = true;
        if (!claimed.getAndSet(true)) {
            channel.complete(null);
        }
        var _ = channel.thenAcceptAsync(
                        opened -> {
                            if (opened != null) {
                                opened.close();
                            }
                        },
                        Threads.named("reins-stop"))
                .whenComplete((_, _) -> stopped.complete(null));
    }
}
