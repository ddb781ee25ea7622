package dev.reins.terminal.loop;

import java.util.concurrent.atomic.AtomicBoolean;

/** Has a loop draw again. Any thread may run it, however often, and the loop gets one task at a time. */
public final class Waker implements Runnable {
    private final Loop loop;
    private final AtomicBoolean posted = new AtomicBoolean();

    public Waker(Loop loop) {
        this.loop = loop;
    }

    @Override
    public void run() {
        if (!posted.getAndSet(true)) {
            loop.post(() -> posted.set(false));
        }
    }
}
