package dev.reins.diagnostics.check;

import static dev.reins.diagnostics.check.CheckFindings.quote;

import dev.reins.client.Recorder;
import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.conventions.Words;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.client.system.Threads;
import dev.reins.client.transport.Transport;
import dev.reins.diagnostics.frames.JsonRpcMessages;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One connection to the agent under test. It offers no capability and rejects every permission.
 *
 * <p>The checking thread calls it and waits on its lock, under which the transport's threads deliver. A third thread writes, so
 * an agent that does not read holds up nobody.
 */
final class CheckConnection implements Transport.Receiver, AutoCloseable {
    private static final int MAX_UNSENT = 10_000;
    private static final int MAX_SILENCES = 2;
    private static final int STDERR_LINES = 3;
    private static final long POLL_MILLIS = 50;
    private static final Set<String> BARE_REPLY = Set.of("jsonrpc", "id");

    private final CheckFindings findings;
    private final FrameValidator validator;
    private final Recorder recorder;
    private final Clock clock;
    private final Supplier<@Nullable String> stopped;
    private final ExecutorService writer = Threads.droppingQueue("reins-check-writer", MAX_UNSENT);
    private final CompletableFuture<Transport.Channel> channel = new CompletableFuture<>();
    private final Map<Json, CheckCall> open = new HashMap<>();
    private final Map<String, UpdateCollector> followed = new HashMap<>();
    private final Deque<String> stderr = new ArrayDeque<>();
    private int nextId;
    private long frames;
    private long lastFrameNanos = System.nanoTime();
    private int strayReplies;
    private int silences;
    private @Nullable String ended;
    private @Nullable String abandoned;

    /** {@code stopped} gives a reason once the whole check is to end. */
    CheckConnection(
            CheckFindings findings, int offered, Recorder recorder, Clock clock, Supplier<@Nullable String> stopped) {
        this.findings = findings;
        this.validator = new FrameValidator(findings, offered);
        this.recorder = recorder;
        this.clock = clock;
        this.stopped = stopped;
    }

    void open(Transport transport) {
        channel.complete(transport.open(this));
    }

    /** Sends a request and waits for its answer. */
    CheckCall call(String method, Json params, Duration timeout) {
        CheckCall call = send(method, params);
        settle(call, timeout);
        return call;
    }

    /** An extension's request gets a string for its id, so that both kinds are tried. */
    synchronized CheckCall send(String method, Json params) {
        requireNotStopped();
        if (abandoned != null) {
            throw new CheckAbortedException(abandoned);
        }
        Json id = method.startsWith("_") ? Json.of(Integer.toString(nextId++)) : Json.of(nextId++);
        CheckCall call = new CheckCall(method);
        open.put(id, call);
        validator.know(params.get("sessionId"));
        write(JsonRpc.request(id, method, params));
        return call;
    }

    synchronized void sendNotification(String method, Json params) {
        write(JsonRpc.notification(method, params));
    }

    synchronized void settle(CheckCall call, Duration timeout) {
        if (!await(call::isAnswered, timeout)) {
            giveUp(call, timeout);
        }
    }

    synchronized void giveUp(CheckCall call, Duration waited) {
        call.silence = call.method + " got no answer" + why(waited);
        findings.judge(Requirement.RPC_ANSWERS, call.silence);
        if (ended != null || ++silences == MAX_SILENCES) {
            abandon("the agent stopped answering");
        }
    }

    /** Makes each further request throw a {@link CheckAbortedException}, so that one fault is not counted against every rule. */
    synchronized void abandon(String reason) {
        abandoned = ended != null ? "the agent was gone" : reason;
    }

    /** The end of a sentence about a wait that has failed. */
    synchronized String why(Duration waited) {
        if (ended != null) {
            return ". " + ended + (stderr.isEmpty() ? "" : " Its stderr ends: " + quote(String.join(" ", stderr)));
        }
        return " within " + Words.seconds(waited);
    }

    /** Whether the condition came to hold before the agent ended, was silent that long, or took twice as long. */
    synchronized boolean await(BooleanSupplier condition, Duration timeout) {
        long start = System.nanoTime();
        long limit = TimeUnit.NANOSECONDS.convert(timeout);
        while (!condition.getAsBoolean()) {
            requireNotStopped();
            long now = System.nanoTime();
            if (ended != null || Math.min(now - start, now - lastFrameNanos) >= limit || (now - start) / 2 >= limit) {
                return false;
            }
            try {
                wait(POLL_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CheckAbortedException("the check was interrupted");
            }
        }
        return true;
    }

    /** Collects a session's updates from now on. */
    synchronized UpdateCollector follow(String sessionId) {
        UpdateCollector updates = new UpdateCollector();
        followed.put(sessionId, updates);
        return updates;
    }

    synchronized int strayReplies() {
        return strayReplies;
    }

    private void requireNotStopped() {
        String reason = stopped.get();
        if (reason != null) {
            throw new CheckAbortedException(reason);
        }
    }

    private void write(Json message) {
        String text = message.toString();
        record(Traffic.Source.CLIENT, text, message);
        writer.execute(() -> {
            try {
                channel.join().send(text);
            } catch (IOException agentGone) {
                // The transport reports the end, and with a better reason.
            }
        });
    }

    private void record(Traffic.Source source, String text, Json json) {
        recorder.connection(new Traffic(clock.instant(), source, text, json));
    }

    @Override
    public synchronized void frame(String text) {
        lastFrameNanos = System.nanoTime();
        List<Json> messages = validator.line(text);
        if (messages.isEmpty()) {
            record(Traffic.Source.NOISE, text, Json.ABSENT);
        }
        for (Json message : messages) {
            record(Traffic.Source.AGENT, text.startsWith("{") ? text : message.toString(), message);
            frames++;
            String method = message.get("method").string();
            if (method != null) {
                onCall(method, message);
            } else if (isReply(message)) {
                onReply(message);
            }
        }
        notifyAll();
    }

    /** A bare id is a reply whose result was lost, as JavaScript's undefined is. With other keys it is a log line. */
    private static boolean isReply(Json message) {
        Set<String> keys = message.fields().keySet();
        return keys.contains("result") || keys.contains("error") || BARE_REPLY.containsAll(keys);
    }

    private void onReply(Json message) {
        Json id = message.get("id");
        CheckCall call = open.remove(id.integer() == null ? id : Json.of(id.integer()));
        findings.judge(Requirement.RPC_IDS, call == null ? "no open request has the id of " + quote(message) : null);
        if (call == null) {
            strayReplies++;
            return;
        }
        findings.judge(Requirement.RPC_ANSWERS, null);
        if (!message.get("error").hasValue()) {
            validator.result(call.method, message.get("result"));
        }
        call.repliedAt = frames;
        call.reply = message;
    }

    private void onCall(String method, Json message) {
        validator.call(method, message);
        Json params = message.get("params");
        UpdateCollector updates = followed.get(params.get("sessionId").string(""));
        if (updates != null && method.equals(AcpMethods.SESSION_UPDATE)) {
            updates.add(params.get("update"), frames);
        }
        Json id = message.get("id");
        if (!id.isAbsent() && method.equals(AcpMethods.REQUEST_PERMISSION)) {
            write(JsonRpcMessages.permissionAnswer(id, rejectingOption(params)));
        } else if (!id.isAbsent()) {
            write(JsonRpcMessages.methodNotFound(id));
        }
    }

    private static Json rejectingOption(Json params) {
        Stream<Json> options = params.get("options").items().stream();
        Stream<Json> rejecting = options.filter(option -> option.get("kind").equals(Json.of("reject_once")));
        return rejecting.findFirst().orElse(Json.ABSENT).get("optionId");
    }

    @Override
    public synchronized void oversized(String outline, long bytes) {
        Json event = Json.object("type", "oversized", "sender", "agent", "bytes", bytes);
        record(Traffic.Source.REINS, event.toString(), event);
    }

    @Override
    public synchronized void stderr(String line) {
        record(Traffic.Source.STDERR, line, Json.ABSENT);
        stderr.add(line.strip());
        if (stderr.size() > STDERR_LINES) {
            stderr.remove();
        }
    }

    @Override
    public synchronized void closed(String reason, @Nullable Integer exitStatus) {
        ended = reason;
        notifyAll();
    }

    @Override
    public void close() {
        if (channel.isDone()) {
            channel.join().close();
        }
        writer.shutdown();
        synchronized (this) {
            validator.end();
        }
    }
}
