package dev.reins.terminal.loop;

import java.util.concurrent.atomic.AtomicBoolean;

/** Has a loop draw again. Any thread may run it, however often, and the loop gets one task at a time. */
public final class RedrawRequest implements Runnable {
    private final EventLoop loop;
    private final AtomicBoolean posted = new AtomicBoolean();

    public RedrawRequest(EventLoop loop) {
        this.loop = loop;
    }

    @Override
    public void run() {
        if (!posted.getAndSet(true)) {
            loop.post(() -> posted.set(false));
        }
    }
}
