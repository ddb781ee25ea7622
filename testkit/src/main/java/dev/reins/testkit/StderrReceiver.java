package dev.reins.testkit;

import dev.reins.client.transport.Transport;
import org.jspecify.annotations.Nullable;

/**
 * Wraps a channel's receiver so that a script's thread can add stderr. The receiver must hear nothing once it has been
 * closed.
 */
final class StderrReceiver implements Transport.Receiver {
    private final Transport.Receiver receiver;
    private Runnable onClose = () -> {};
    private boolean closed;

    StderrReceiver(Transport.Receiver receiver) {
        this.receiver = receiver;
    }

    synchronized void whenClosed(Runnable action) {
        onClose = action;
    }

    @Override
    public void frame(String text) {
        receiver.frame(text);
    }

    @Override
    public void oversized(String outline, long bytes) {
        receiver.oversized(outline, bytes);
    }

    @Override
    public synchronized void stderr(String line) {
        if (!closed) {
            receiver.stderr(line);
        }
    }

    @Override
    public synchronized void closed(String reason, @Nullable Integer exitStatus) {
        closed = true;
        onClose.run();
        receiver.closed(reason, exitStatus);
    }
}
