package dev.reins.client.transport;

import dev.reins.client.framing.FrameAssembler;
import dev.reins.client.framing.ServerEvents;
import dev.reins.client.process.Waits;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** One stream of a Streamable HTTP connection. One thread reads it, and any other may ask how it fares or give it up. */
final class SseStream {
    private static final int BUFFER_BYTES = 32 << 10;

    private final CountDownLatch opened = new CountDownLatch(1);
    private final CountDownLatch finished = new CountDownLatch(1);
    private volatile @Nullable InputStream body;
    private volatile boolean givenUp;
    private volatile boolean delivering;
    private volatile long lastHeard = System.nanoTime();
    private volatile long heartbeat;
    private long lastComment = lastHeard;

    /** Reads to the end, no faster than the frames are taken. */
    void read(InputStream in, FrameAssembler frames) throws IOException {
        body = in;
        lastHeard = System.nanoTime();
        opened.countDown();
        ServerEvents events = new ServerEvents(frames, () -> {
            heartbeat = Math.max(heartbeat, System.nanoTime() - lastComment);
            lastComment = System.nanoTime();
        });
        byte[] buffer = new byte[BUFFER_BYTES];
        for (int count = 0; count >= 0 && !givenUp; count = in.read(buffer)) {
            delivering = true;
            events.feed(buffer, count);
            lastHeard = System.nanoTime();
            delivering = false;
        }
    }

    void finish() {
        opened.countDown();
        finished.countDown();
    }

    void awaitOpen(Duration limit) {
        Waits.upTo(limit, opened::await);
    }

    boolean awaitFinish(Duration limit) {
        return Waits.upTo(limit, finished::await);
    }

    /** How long the reader has waited for the server. */
    Duration silence() {
        return delivering ? Duration.ZERO : Duration.ofNanos(System.nanoTime() - lastHeard);
    }

    /** The longest time between two comments; zero if the server has sent none. */
    Duration heartbeat() {
        return Duration.ofNanos(heartbeat);
    }

    void giveUp() {
        givenUp = true;
        InputStream in = body;
        if (in != null) {
            LineWriter.closeQuietly(in);
        }
    }

    boolean isGivenUp() {
        return givenUp;
    }
}
