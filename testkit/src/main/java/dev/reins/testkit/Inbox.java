package dev.reins.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.conventions.Words;
import dev.reins.client.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The client's messages, each handed out once. One thread fills it through {@link #read}; any thread may take.
 *
 * <p>A message wakes only the taker that gets it, and takers wait outside the monitor, so a script may have a virtual
 * thread for each of thousands of sessions, also on Java 21.
 */
final class Inbox {
    private static final int SHOWN_MESSAGES = 10;
    private static final int SHOWN_CHARACTERS = 300;

    private static final class Taker {
        final Predicate<Json> wanted;
        final CountDownLatch served = new CountDownLatch(1);
        volatile @Nullable Json message;

        Taker(Predicate<Json> wanted) {
            this.wanted = wanted;
        }
    }

    private final Deque<Taker> takers = new ArrayDeque<>();
    private final List<Json> received = new ArrayList<>();
    private final Deque<Json> unclaimed = new ArrayDeque<>();
    private boolean ended;
    private volatile boolean stoppedReading;

    /** Reads lines until the stream ends or {@link #stopReading} is called. */
    void read(InputStream in) {
        byte[] buffer = new byte[8192];
        var line = new ByteArrayOutputStream();
        try {
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                if (stoppedReading) {
                    return;
                }
                int start = 0;
                for (int i = 0; i < count; i++) {
                    if (buffer[i] == '\n') {
                        line.write(buffer, start, i - start);
                        add(line.toString(UTF_8));
                        line.reset();
                        start = i + 1;
                    }
                }
                line.write(buffer, start, count - start);
            }
            add(line.toString(UTF_8));
        } catch (IOException broken) {
            // To an agent, a broken input is one that has ended.
        }
        end();
    }

    private synchronized void add(String line) {
        if (line.isBlank()) {
            return;
        }
        Json parsed = Json.parseOrAbsent(line);
        Json message = parsed.isAbsent() ? Json.of(line) : parsed;
        received.add(message);
        for (Iterator<Taker> waiting = takers.iterator(); waiting.hasNext(); ) {
            Taker taker = waiting.next();
            if (taker.wanted.test(message)) {
                waiting.remove();
                taker.message = message;
                taker.served.countDown();
                return;
            }
        }
        unclaimed.add(message);
    }

    void stopReading() {
        stoppedReading = true;
    }

    synchronized void end() {
        ended = true;
        takers.forEach(taker -> taker.served.countDown());
        takers.clear();
    }

    synchronized List<Json> received() {
        return List.copyOf(received);
    }

    /** The oldest unclaimed message, however long that takes; null once the input has ended and none is left. */
    @Nullable
    Json takeAny() {
        return await("a message", message -> true, Long.MAX_VALUE);
    }

    /** The oldest unclaimed message that is wanted. The others stay. */
    Json take(String what, Predicate<Json> wanted, Duration limit) {
        Json message = await(what, wanted, TimeUnit.NANOSECONDS.convert(limit));
        if (message != null) {
            return message;
        }
        synchronized (this) {
            String failure = ended
                    ? "The connection closed while the script awaited "
                    : "The script waited " + limit.toMillis() + " ms for ";
            throw new AssertionError(failure + what + instead());
        }
    }

    private @Nullable Json await(String what, Predicate<Json> wanted, long nanos) {
        var taker = new Taker(wanted);
        synchronized (this) {
            for (Iterator<Json> messages = unclaimed.iterator(); messages.hasNext(); ) {
                Json message = messages.next();
                if (wanted.test(message)) {
                    messages.remove();
                    return message;
                }
            }
            if (ended) {
                return null;
            }
            takers.add(taker);
        }
        try {
            if (!taker.served.await(nanos, TimeUnit.NANOSECONDS)) {
                withdraw(taker);
            }
        } catch (InterruptedException e) {
            withdraw(taker);
            Thread.currentThread().interrupt();
            if (taker.message == null) {
                throw new AssertionError("The script was interrupted while it awaited " + what, e);
            }
        }
        return taker.message;
    }

    private synchronized void withdraw(Taker taker) {
        takers.remove(taker);
    }

    private String instead() {
        if (unclaimed.isEmpty()) {
            return ". Nothing else came.";
        }
        var text = new StringBuilder(". What came instead:");
        for (Json message : unclaimed.stream().limit(SHOWN_MESSAGES).toList()) {
            text.append("\n  ").append(Words.cut(message.toString(), SHOWN_CHARACTERS));
        }
        if (unclaimed.size() > SHOWN_MESSAGES) {
            text.append("\n  and ").append(unclaimed.size() - SHOWN_MESSAGES).append(" more");
        }
        return text.toString();
    }
}
