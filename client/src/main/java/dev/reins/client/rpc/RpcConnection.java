package dev.reins.client.rpc;

import static java.util.Objects.requireNonNull;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.FrameKind;
import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.client.system.Threads;
import dev.reins.client.transport.Transport;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One JSON-RPC connection to an agent.
 *
 * <p>The client's lock is the serial loop. The transport's reader parses a frame, takes the lock and applies it, so
 * frames and replies take effect in wire order and a fast agent is held back by its pipe, not by a queue. Nothing that
 * holds the lock waits: sending only hands a frame to the writer's thread. Every method but {@link #open}, {@link
 * #close} and {@link #awaitWritable} needs the lock, and every callback runs under it.
 */
public final class RpcConnection {
    private static final int MAX_DEPTH = 1000;
    private static final int MAX_OPEN_REQUESTS = 100_000;

    /** The layer above. */
    public interface FrameHandler {
        /** Sees every record, in order, before it takes effect. */
        void observe(Traffic traffic);

        /** A record that belongs to no call: noise or stderr. */
        void stray(Traffic traffic);

        void notification(String method, Json params, Traffic traffic);

        /** A request, which the handler must see answered. */
        void request(InboundRequest request);

        /** The local record of a call whose reply was past a limit. */
        Json failure(Json callId, String problem);

        /** A frame that was past a limit and belonged to no call. */
        void skipped(String problem);

        /** The connection has ended; if it was {@code lost}, a fresh one may work. The pending calls fail after this. */
        void closed(String reason, @Nullable Integer exitStatus, boolean lost);
    }

    /** Stands between the wire and the handler, which still observes each record as it came. */
    public interface FrameFilter {
        /** What to use in place of a notification or a request, or null for itself. It runs off the lock, and may block. */
        @Nullable
        Json change(Json message);

        /** The record of a changed message. */
        Traffic replace(Traffic original, Json changed);

        /** From now on {@link #change} must not block for long. It runs off the lock. */
        void closing();

        void ended();
    }

    /** Takes a call's result, or its failure. */
    @FunctionalInterface
    public interface ReplyCallback {
        void accept(Json result, @Nullable AcpException failure);
    }

    private record PendingCall(String method, Consumer<Traffic> route, ReplyCallback reply) {}

    private final Object lock;
    private final Clock clock;
    private final FrameHandler handler;
    private final @Nullable FrameFilter filter;
    private final FrameWriter frameWriter = new FrameWriter();
    private final StderrTail stderr = new StderrTail();
    private final Map<Long, PendingCall> calls = new LinkedHashMap<>();
    private final Set<InboundRequest> unanswered = new LinkedHashSet<>();
    private final CompletableFuture<Transport.@Nullable Channel> channel = new CompletableFuture<>();
    private final Object opening = new Object();

    /** The thread that waits for the transport, which may be installing the agent. {@link #opening} guards these two. */
    private @Nullable Thread opener;

    private boolean openerInterrupted;
    private long nextId;
    private Instant lastHeard;
    private @Nullable String endReason;
    private @Nullable Integer exitStatus;

    public RpcConnection(Object lock, Clock clock, FrameHandler handler, @Nullable FrameFilter filter) {
        this.filter = filter;
        this.lock = lock;
        this.clock = clock;
        this.handler = handler;
        this.lastHeard = clock.instant();
    }

    public void open(Transport transport) {
        try {
            Transport.Channel opened = openChannel(transport);
            channel.complete(opened);
            frameWriter.start(opened, problem -> {
                ended(problem, null, false);
                opened.abort();
            });
        } finally {
            channel.complete(null);
        }
    }

    private Transport.Channel openChannel(Transport transport) {
        synchronized (opening) {
            opener = Thread.currentThread();
        }
        try {
            return transport.open(new FrameReceiver());
        } finally {
            synchronized (opening) {
                opener = null;
                if (openerInterrupted) {
                    // The interrupt was for the transport, not for whoever called.
                    Thread.interrupted();
                }
            }
        }
    }

    private void interruptOpener() {
        synchronized (opening) {
            if (opener != null && !opener.isInterrupted()) {
                openerInterrupted = true;
                opener.interrupt();
            }
        }
    }

    /** Ends the connection and waits for that. With {@code gently} off, the agent gets no time to finish. */
    public void close(boolean gently) {
        if (Thread.currentThread().isVirtual()) {
            // Transports wait inside monitors, where on Java 21 this thread would keep its carrier for seconds.
            CompletableFuture.runAsync(() -> close(gently), Threads.named("reins-closer"))
                    .join();
            return;
        }
        if (filter != null) {
            filter.closing();
        }
        interruptOpener();
        Transport.Channel opened = channel.join();
        if (opened != null && gently) {
            frameWriter.awaitEmpty(Duration.ofMillis(500));
            opened.close();
        } else if (opened != null) {
            opened.abort();
        }
        ended("The connection to the agent was closed.", null, false);
    }

    /** Waits while the agent is behind with reading, so that large replies do not pile up. */
    public void awaitWritable() {
        frameWriter.awaitWritable();
    }

    /**
     * Makes a call and gives its id. Both its frames go to {@code route}.
     *
     * @throws AgentGoneException if the connection has ended
     */
    public long call(String method, Json params, Consumer<Traffic> route, ReplyCallback reply) {
        if (isEnded()) {
            throw gone();
        }
        long id = nextId++;
        calls.put(id, new PendingCall(method, route, reply));
        lastHeard = clock.instant();
        send(JsonRpc.request(Json.of(id), method, params), route);
        return id;
    }

    /** Asks the agent to give up a call, which stays pending until it answers. */
    public void cancel(long id) {
        PendingCall call = calls.get(id);
        if (call != null) {
            notify(AcpMethods.CANCEL_REQUEST, Json.object("requestId", id), call.route());
        }
    }

    public void notify(String method, Json params, Consumer<Traffic> route) {
        send(JsonRpc.notification(method, params), route);
    }

    private void send(Json frame, Consumer<Traffic> route) {
        send(frame, frame.toString(), route);
    }

    private void send(Json frame, String text, Consumer<Traffic> route) {
        if (!isEnded()) {
            frameWriter.add(text);
            route.accept(observed(Traffic.Source.CLIENT, text, frame));
        }
    }

    /**
     * Takes the lock itself, so that a large result can be encoded outside it. If nothing else is being written, {@code
     * writer} gets the write in place of the writer's thread.
     */
    void reply(InboundRequest request, Json frame, Consumer<Traffic> route, @Nullable Executor writer) {

        String text = frame.toString();
        synchronized (lock) {
            if (unanswered.remove(request)) {
                lastHeard = clock.instant();
                if (writer != null && frameWriter.claim()) {
                    writer.execute(frameWriter::writeClaimed);
                }
                send(frame, text, route);
            }
        }
    }

    void drop(InboundRequest request) {
        if (unanswered.remove(request)) {
            lastHeard = clock.instant();
        }
    }

    boolean isOpen(InboundRequest request) {
        return unanswered.contains(request);
    }

    /** The agent's requests that wait for an answer. */
    public Collection<InboundRequest> unanswered() {
        return List.copyOf(unanswered);
    }

    /** A record of something that happened in Reins. */
    public Traffic local(Json event) {
        return observed(Traffic.Source.REINS, event.toString(), event);
    }

    /** Tells the transport that the agent may have started processes. */
    public void working() {
        Transport.Channel opened = channel.getNow(null);
        if (opened != null) {
            opened.working();
        }
    }

    /** How long the agent has sent no message. It is not silent while it waits for us. */
    public Duration silence() {
        return unanswered.isEmpty() ? Duration.between(lastHeard, clock.instant()) : Duration.ZERO;
    }

    public String stderrTail() {
        return stderr.toString();
    }

    public boolean isEnded() {
        return endReason != null;
    }

    /** The failure of a call on this connection, which has ended. */
    public AgentGoneException gone() {
        return new AgentGoneException(requireNonNull(endReason), exitStatus, stderrTail());
    }

    private Traffic observed(Traffic.Source source, String text, Json json) {
        Traffic traffic = new Traffic(clock.instant(), source, text, json);
        handler.observe(traffic);
        return traffic;
    }

    private void apply(String text, Json message, @Nullable Json changed) {
        FrameKind kind = FrameKind.of(message);
        PendingCall call =
                kind == FrameKind.RESPONSE ? calls.remove(message.get("id").integer()) : null;
        if (kind == FrameKind.NOISE || (kind == FrameKind.RESPONSE && call == null)) {
            handler.stray(observed(Traffic.Source.NOISE, text, Json.ABSENT));
            return;
        }
        Traffic traffic = observed(Traffic.Source.AGENT, text, message);
        if (changed != null) {
            traffic = requireNonNull(filter).replace(traffic, changed);
        }
        lastHeard = traffic.time();
        String method = message.get("method").string("");
        if (call != null) {
            settle(call, message, traffic);
        } else if (kind == FrameKind.REQUEST) {
            InboundRequest request = new InboundRequest(this, traffic);
            unanswered.add(request);
            if (unanswered.size() > MAX_OPEN_REQUESTS) {
                request.fail(JsonRpc.INTERNAL_ERROR, "More than " + MAX_OPEN_REQUESTS + " requests are open");
            } else {
                handler.request(request);
            }
        } else {
            handler.notification(method, traffic.json().get("params"), traffic);
            if (method.equals(AcpMethods.CANCEL_REQUEST)) {
                withdraw(message.at("params", "requestId"));
            }
        }
    }

    private void settle(PendingCall call, Json reply, Traffic traffic) {
        Json error = reply.get("error");
        try {
            call.route().accept(traffic);
            AcpException failure =
                    error.hasValue() ? new AgentErrorException(call.method(), error, stderrTail()) : null;
            call.reply().accept(reply.get("result"), failure);
        } catch (RuntimeException | Error e) {
            // This ends the connection, which fails the calls that are pending. The caller would else wait for good.
            calls.put(reply.get("id").integer(), call);
            throw e;
        }
    }

    private void withdraw(Json id) {
        for (InboundRequest request : unanswered()) {
            if (request.id().equals(id)) {
                request.withdraw();
            }
        }
    }

    /** A frame past a limit costs that frame only: its call fails, or its request is refused. */
    private void skip(Json outline, String limit) {
        FrameKind kind = FrameKind.of(outline);
        Json id = outline.get("id");
        PendingCall call = kind == FrameKind.RESPONSE ? calls.remove(id.integer()) : null;
        lastHeard = clock.instant();
        if (call != null) {
            String problem = "The agent's reply to " + call.method() + " was skipped: it is " + limit + ".";
            call.route().accept(local(handler.failure(id, problem)));
            call.reply().accept(Json.ABSENT, new AcpException(problem));
            return;
        }
        handler.skipped("A frame from the agent was skipped: it is " + limit + ".");
        if (kind == FrameKind.REQUEST) {
            send(JsonRpc.error(id, JsonRpc.INVALID_REQUEST, "The request is " + limit), traffic -> {});
        }
    }

    private void ended(String reason, @Nullable Integer status, boolean lost) {
        synchronized (lock) {
            if (isEnded()) {
                return;
            }
            endReason = reason;
            exitStatus = status;
            frameWriter.stop();
            if (filter != null) {
                filter.ended();
            }
            handler.closed(reason, status, lost);
            unanswered.clear();
            List<PendingCall> pending = List.copyOf(calls.values());
            calls.clear();
            for (PendingCall call : pending) {
                call.reply().accept(Json.ABSENT, gone());
            }
        }
    }

    /** Runs on the transport's threads. It parses before it takes the lock. */
    private final class FrameReceiver implements Transport.Receiver {
        @Override
        public void frame(String line) {
            ParsedFrame frame = ParsedFrame.read(line, MAX_DEPTH);
            String excess = frame.excess();
            if (filter != null && excess == null) {
                filtered(frame, filter);
                return;
            }
            synchronized (lock) {
                if (isEnded()) {
                    return;
                }
                if (excess != null) {
                    skip(frame.json(), excess);
                } else if (frame.isBatch()) {
                    frame.json().items().forEach(message -> apply(message.toString(), message, null));
                } else {
                    apply(frame.text(), frame.json(), null);
                }
            }
        }

        private void filtered(ParsedFrame frame, FrameFilter through) {
            for (Json message : frame.isBatch() ? frame.json().items() : List.of(frame.json())) {
                Json changed = through.change(message);
                synchronized (lock) {
                    if (!isEnded()) {
                        apply(frame.isBatch() ? message.toString() : frame.text(), message, changed);
                    }
                }
            }
        }

        @Override
        public void oversized(String outline, long bytes) {
            Json json = ParsedFrame.read(outline, MAX_DEPTH).json();
            synchronized (lock) {
                if (!isEnded()) {
                    int mebibytes = Transport.MAX_FRAME_BYTES >> 20;
                    String cause = mebibytes < 128 ? " that the JVM's heap allows" : "";
                    skip(json, "larger than the limit of " + mebibytes + " MiB" + cause + " (" + bytes + " bytes)");
                }
            }
        }

        @Override
        public void stderr(String line) {
            synchronized (lock) {
                stderr.add(line);
                if (!isEnded()) {
                    handler.stray(observed(Traffic.Source.STDERR, line, Json.ABSENT));
                }
            }
        }

        @Override
        public void closed(String reason, @Nullable Integer status) {
            ended(reason, status, false);
        }

        @Override
        public void lost(String reason) {
            ended(reason, null, true);
        }
    }
}
