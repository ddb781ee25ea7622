package dev.reins.client.transport;

import static dev.reins.client.process.Processes.eventually;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Keeps what a channel delivers until it reports its end. */
class RecordingReceiver implements Transport.Receiver {
    final Queue<String> frames = new ConcurrentLinkedQueue<>();
    final Queue<String> log = new ConcurrentLinkedQueue<>();
    final Queue<String> reasons = new ConcurrentLinkedQueue<>();
    volatile Integer status;

    @Override
    public void frame(String text) {
        if (reasons.isEmpty()) {
            frames.add(text);
        }
    }

    @Override
    public void oversized(String outline, long bytes) {
        frame(bytes + " " + outline);
    }

    @Override
    public void stderr(String line) {
        if (reasons.isEmpty()) {
            log.add(line);
        }
    }

    @Override
    public void closed(String reason, Integer exitStatus) {
        status = exitStatus;
        reasons.add(reason);
    }

    @Override
    public void lost(String reason) {
        reasons.add("lost: " + reason);
    }

    void awaitFrame(String text) {
        eventually().until(() -> frames.contains(text));
    }

    String awaitClosed() {
        eventually().until(() -> !reasons.isEmpty());
        return reasons.element();
    }
}
