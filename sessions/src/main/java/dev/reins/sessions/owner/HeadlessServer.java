package dev.reins.sessions.owner;

import dev.reins.client.system.Threads;
import dev.reins.sessions.host.SessionHost;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/**
 * Starts a {@link SessionServer} for {@code run} or a batch's job, once that has lasted long enough for anybody to look. A short
 * run so loads none of it. Any thread may use it.
 */
public final class HeadlessServer implements AutoCloseable {
    private static final Duration DELAY = Duration.ofMillis(150);

    private final CountDownLatch closed = new CountDownLatch(1);
    private @Nullable SessionServer server;

    public HeadlessServer(SessionHost host) {
        Threads.daemon("reins-serve", () -> {
            if (!Threads.await(closed, DELAY)) {
                start(host);
            }
        });
    }

    private synchronized void start(SessionHost host) {
        if (closed.getCount() > 0) {
            server = SessionServer.start(host, () -> true);
        }
    }

    @Override
    public void close() {
        closed.countDown();
        synchronized (this) {
            if (server != null) {
                server.close();
            }
        }
    }
}
