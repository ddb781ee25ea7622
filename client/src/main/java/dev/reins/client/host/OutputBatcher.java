package dev.reins.client.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.framing.Utf8;
import java.util.function.Consumer;

/** Batches a command's output for the live view, and ends it at 1 MiB. The terminal's thread owns it. */
final class OutputBatcher {
    private static final int MAX_BYTES = 1 << 20;
    private static final long INTERVAL_NANOS = 100_000_000;

    private final Consumer<String> listener;
    private final StringBuilder batch = new StringBuilder();
    private int bytesLeft = MAX_BYTES;
    private long due;

    OutputBatcher(Consumer<String> listener, long nanoTime) {
        this.listener = listener;
        this.due = nanoTime;
    }

    void add(String text) {
        if (bytesLeft > 0) {
            byte[] bytes = text.getBytes(UTF_8);
            batch.append(new String(bytes, 0, Utf8.headLength(bytes, bytesLeft), UTF_8));
            bytesLeft -= bytes.length;
        }
    }

    /** Passes the batch on if the last one is 100 ms old. */
    void tick(long nanoTime) {
        if (!batch.isEmpty() && nanoTime - due >= 0) {
            due = nanoTime + INTERVAL_NANOS;
            flush();
        }
    }

    void flush() {
        if (!batch.isEmpty()) {
            String text = batch.toString();
            batch.setLength(0);
            listener.accept(text);
        }
    }
}
