package dev.reins.server.relay;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.transport.Transport;
import dev.reins.server.guard.Checked;
import dev.reins.server.guard.Guard;
import dev.reins.server.line.CallError;
import dev.reins.server.line.Closing;
import dev.reins.server.line.Line;
import dev.reins.server.line.Log;
import dev.reins.server.line.Message;
import dev.reins.server.line.Pace;
import dev.reins.server.line.Party;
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
 * One private connection. The agent starts at the peer's {@code initialize} and ends with the line. Ids pass unchanged, and
 * what the peer sends is encoded afresh, so that the agent reads exactly what the guard has read.
 *
 * <p>{@code sending} is held during each write to the agent.
 */
final class Relay implements Party, Transport.Receiver {
    private static final int MAX_OPEN_REQUESTS = 10_000;

    /** Completes when the agent and all that it started have ended. */
    final CompletableFuture<Void> stopped = new CompletableFuture<>();

    private final Line line;
    private final Transport agent;
    private final Guard guard;
    private final Masker masker;
    private final Log log;
    private final Object sending = new Object();
    private final Map<Json, Checked> open = new ConcurrentHashMap<>();
    private final CompletableFuture<Transport.@Nullable Channel> channel = new CompletableFuture<>();
    private final AtomicBoolean claimed = new AtomicBoolean();
    private volatile boolean showsNotices;
    private volatile boolean leaving;
    private volatile String lastStderr = "";

    Relay(Line line, Transport agent, Guard guard, Masker masker, Log log) {
        this.line = line;
        this.agent = agent;
        this.guard = guard;
        this.masker = masker;
        this.log = log;
    }

    @Override
    public void receive(Json message) {
        Json id = message.get("id");
        String method = message.get("method").string();
        if (method == null) {
            String key = message.get("error").hasValue() ? "error" : "result";
            send(Json.object("jsonrpc", "2.0", "id", id, key, message.get(key)));
            return;
        }
        try {
            Checked checked = guard.check(method, message.get("params"));
            if (!claimed.get() && (id.isAbsent() || !method.equals(AcpMethods.INITIALIZE))) {
                throw new CallError(CallError.INVALID_REQUEST, "Send initialize first.");
            } else if (!id.isAbsent()) {
                expect(id, checked);
            }
            if (!claimed.getAndSet(true)) {
                start(checked.params());
            }
            send(Json.object("jsonrpc", "2.0", "id", id, "method", method, "params", checked.params()));
        } catch (CallError error) {
            if (!id.isAbsent()) {
                line.send(Message.error(id, error.json()));
            }
        }
    }

    private void expect(Json id, Checked checked) {
        if (open.size() >= MAX_OPEN_REQUESTS) {
            throw new CallError(CallError.INTERNAL, "More than " + MAX_OPEN_REQUESTS + " requests are open.");
        }
        Json session = Json.object("sessionId", checked.params().get("sessionId"));
        open.put(id, new Checked(session, checked.workspace(), checked.leftOut()));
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
        Pace.await(() -> leaving ? 0 : line.backlog());
        Json value = Message.parse(text);
        List<Json> messages = Message.within(value);
        if (messages.isEmpty()) {
            log.info("agent: " + text);
        }
        for (Json message : messages) {
            Checked call = Message.isResponse(message) ? open.remove(message.get("id")) : null;
            Json result = message.get("result");
            showsNotices |= result.get("protocolVersion").equals(Json.of(2));
            if (call != null && call.wasChanged() && result.isObject()) {
                line.send(Message.of(message.with("result", call.report(result))));
                tell(call, result);
            } else {
                line.send(value.isArray() ? Message.of(message) : new Message(message, text));
            }
        }
        Transport.Channel opened = channel.getNow(null);
        if (opened != null && !open.isEmpty()) {
            opened.working();
        }
    }

    private void tell(Checked call, Json result) {
        String session =
                result.get("sessionId").string(call.params().get("sessionId").string(""));
        if (showsNotices && !session.isEmpty()) {
            line.send(Message.notice(session, "info", call.sentence()));
        }
    }

    @Override
    public void oversized(String outline, long bytes) {
        Json message = Message.parse(outline);
        Json id = message.get("id");
        Json error = new CallError(
                        CallError.INTERNAL,
                        "A message of the agent's was past the limit of " + (Transport.MAX_FRAME_BYTES >> 20) + " MiB.")
                .json();
        log.warning("A message of " + bytes + " bytes from an agent was skipped.");
        if (Message.isRequest(message)) {
            Thread.startVirtualThread(() -> send(Message.error(id, error).json()));
        } else if (open.remove(id) != null) {
            line.send(Message.error(id, error));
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
            end(Closing.AGENT_FAILED, why);
        }
    }

    /** Fails the open requests, and closes the line. */
    void end(Closing why, String reason) {
        for (Json id : List.copyOf(open.keySet())) {
            if (open.remove(id) != null) {
                line.send(Message.error(id, new CallError(CallError.INTERNAL, reason).json()));
            }
        }
        line.close(why, reason);
        gone();
    }

    @Override
    public void gone() {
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
                        task -> Thread.ofPlatform().name("reins-stop").daemon().start(task))
                .whenComplete((_, _) -> stopped.complete(null));
    }
}
