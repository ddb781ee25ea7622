package dev.reins.testkit;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.json.Json;
import dev.reins.client.system.Threads;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/** The streams and the state that all the {@link Peer}s of one connection share. Any thread may use it. */
final class ScriptConnection {
    /** What a script has established about one session. */
    static final class ScriptSession {
        /** The v1 prompts that have no answer yet, oldest first. */
        final Queue<Json> prompts = new ConcurrentLinkedQueue<>();

        volatile String cwd = "";

        /** The latest update, whose message a chunk of the same kind continues. */
        volatile Json latest = Json.ABSENT;
    }

    final Inbox inbox = new Inbox();
    final Consumer<String> log;
    final AtomicInteger requestIds = new AtomicInteger(1000);
    final AtomicInteger sessionIds = new AtomicInteger();
    volatile int version = 1;
    volatile String currentSession = "s1";
    volatile Duration timeLimit = Duration.ofSeconds(10);
    volatile int bytesPerWrite = Integer.MAX_VALUE;

    private final Map<String, ScriptSession> conversations = new ConcurrentHashMap<>();
    private final AtomicInteger messageIds = new AtomicInteger();
    private final Lock writing = new ReentrantLock();
    private final int number;
    private final InputStream in;
    private final OutputStream out;

    ScriptConnection(int number, InputStream in, OutputStream out, Consumer<String> log) {
        this.number = number;
        this.in = in;
        this.out = out;
        this.log = log;
    }

    void startReading() {
        Threads.daemon("scripted-agent-reader", () -> inbox.read(in));
    }

    ScriptSession conversation(String sessionId) {
        return conversations.computeIfAbsent(sessionId, id -> new ScriptSession());
    }

    /** Unique across connections, or a message after a restart would patch one from before it. */
    String nextMessageId() {
        return "m" + number + "." + messageIds.incrementAndGet();
    }

    /** Follows what a successful answer establishes, so that scripts may write the handshake by hand. */
    void note(Json request, Json result) {
        switch (request.get("method").string("")) {
            case AcpMethods.INITIALIZE -> version = Json.of(2).equals(result.get("protocolVersion")) ? 2 : 1;
            case AcpMethods.SESSION_NEW, AcpMethods.SESSION_FORK -> enter(result.get("sessionId"), request);
            case AcpMethods.SESSION_LOAD, AcpMethods.SESSION_RESUME ->
                enter(request.at("params", "sessionId"), request);
            default -> {}
        }
    }

    private void enter(Json sessionId, Json request) {
        String id = sessionId.string(currentSession);
        conversation(id).cwd = request.at("params", "cwd").string("");
        currentSession = id;
    }

    void write(byte[] bytes) {
        writing.lock();
        try {
            for (int done = 0; done < bytes.length; ) {
                int count = Math.min(bytesPerWrite, bytes.length - done);
                out.write(bytes, done, count);
                out.flush();
                done += count;
            }
        } catch (IOException e) {
            throw new UncheckedIOException("The script wrote to a connection that is closed", e);
        } finally {
            writing.unlock();
        }
    }

    /** Takes no lock, so that it also ends a write that is blocked. */
    void close() {
        try (in;
                out) {
            inbox.end();
        } catch (IOException alreadyBroken) {
            // The client went first.
        }
    }
}
