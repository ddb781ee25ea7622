package dev.reins.server.peer;

import dev.reins.client.confinement.Confinement;
import dev.reins.client.transport.Transport;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Holds an agent back, by its pipe, when it writes faster than anybody reads. */
public final class Backpressure {
    /** The backlog from which the agent waits. */
    public static final long MAX_BACKLOG_BYTES = 2 << 20;

    private static final long NAP_NANOS = 2_000_000;

    private Backpressure() {}

    /** Waits while the backlog is large. It ends, because a connection that takes nothing is dropped. */
    public static void await(LongSupplier backlog) {
        while (backlog.getAsLong() > MAX_BACKLOG_BYTES
                && !Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(NAP_NANOS);
        }
    }

    /** A transport that waits so before each frame. */
    public static Transport of(Transport agent, LongSupplier backlog) {
        return new Transport() {
            @Override
            public Channel open(Receiver receiver) {
                return agent.open(paced(receiver, backlog));
            }

            @Override
            public Transport confinedBy(Confinement sandbox) {
                return of(agent.confinedBy(sandbox), backlog);
            }
        };
    }

    private static Transport.Receiver paced(Transport.Receiver receiver, LongSupplier backlog) {
        return new Transport.Receiver() {
            @Override
            public void frame(String text) {
                await(backlog);
                receiver.frame(text);
            }

            @Override
            public void oversized(String outline, long bytes) {
                receiver.oversized(outline, bytes);
            }

            @Override
            public void stderr(String line) {
                receiver.stderr(line);
            }

            @Override
            public void closed(String reason, @Nullable Integer exitStatus) {
                receiver.closed(reason, exitStatus);
            }
        };
    }
}
