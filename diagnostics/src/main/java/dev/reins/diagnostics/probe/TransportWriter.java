package dev.reins.diagnostics.probe;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.transport.Transport;
import java.io.IOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Opens a transport and writes to it on a thread of its own, so that nobody waits for an agent that does not read. */
final class TransportWriter {
    private static final int MAX_UNSENT = 100_000;
    private static final long LAST_FRAMES_MILLIS = 500;
    private static final long OPENING_MILLIS = 2000;

    private final BlockingQueue<String> frames = new LinkedBlockingQueue<>(MAX_UNSENT);
    private final AtomicInteger unsent = new AtomicInteger();
    private final CompletableFuture<Transport.@Nullable Channel> channel = new CompletableFuture<>();
    private final Thread writer;
    private volatile boolean closing;

    /** {@code opened} runs once frames can go. A failure to open reaches the receiver as the end. */
    TransportWriter(Transport transport, Transport.Receiver receiver, Runnable opened) {
        writer = Thread.ofPlatform().name("reins-probe").daemon().unstarted(() -> run(transport, receiver, opened));
    }

    void start() {
        writer.start();
    }

    /** False if the agent is too far behind with reading. */
    boolean send(String frame) {
        unsent.incrementAndGet();
        return frames.offer(frame);
    }

    private void run(Transport transport, Transport.Receiver receiver, Runnable opened) {
        Transport.Channel open;
        try {
            open = transport.open(receiver);
            channel.complete(open);
        } catch (RuntimeException e) {
            receiver.closed(requireNonNullElse(e.getMessage(), e.toString()), null);
            return;
        } finally {
            channel.complete(null);
        }
        try {
            opened.run();
            while (!closing || !frames.isEmpty()) {
                open.send(frames.take());
                open.working();
                unsent.decrementAndGet();
            }
        } catch (IOException | InterruptedException ending) {
            // The transport knows why, and says so as it closes.
        }
        open.close();
    }

    /** Ends the connection and waits for that, after a moment for the frames that have yet to go. */
    void close() {
        closing = true;
        if (writer.getState() == Thread.State.NEW) {
            return;
        }
        try {
            if (unsent.get() > 0) {
                writer.join(LAST_FRAMES_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (!channel.isDone()) {
            writer.interrupt();
        }
        var opening = channel.copy().completeOnTimeout(null, OPENING_MILLIS, TimeUnit.MILLISECONDS);
        Transport.Channel open = opening.join();
        if (open != null) {
            open.close();
        }
        writer.interrupt();
    }
}
