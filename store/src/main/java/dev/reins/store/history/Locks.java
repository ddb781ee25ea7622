package dev.reins.store.history;

import dev.reins.client.failure.AcpException;
import dev.reins.client.system.PrivateFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The locks by which a session has one writer. Each has a file of its own, which is opened once at most, because a process
 * loses a lock by closing any descriptor of the locked file.
 */
final class Locks {
    /** Another process may hold a lock for a moment only to see whether it is free. */
    private static final int TRIES = 10;

    private static final Duration BETWEEN_TRIES = Duration.ofMillis(20);

    private final Set<String> held = ConcurrentHashMap.newKeySet();

    /** Null if the session is open, in this process or another. Closing the lock again does nothing. */
    @Nullable
    Closeable tryTake(SessionFolder session) throws IOException {
        if (!held.add(session.id())) {
            return null;
        }
        FileChannel channel = null;
        boolean taken = false;
        try {
            channel = PrivateFiles.open(session.path().resolve("lock"), StandardOpenOption.WRITE);
            taken = channel.tryLock() != null;
        } finally {
            if (!taken) {
                release(session, channel);
            }
        }
        FileChannel locked = channel;
        AtomicBoolean holding = new AtomicBoolean(true);
        return !taken
                ? null
                : () -> {
                    if (holding.getAndSet(false)) {
                        release(session, locked);
                    }
                };
    }

    /** As {@link #tryTake}, with time for another process to let go. */
    @Nullable
    Closeable awaitBriefly(SessionFolder session) throws IOException {
        for (int i = 0; i < TRIES; i++) {
            Closeable lock = tryTake(session);
            if (lock != null) {
                return lock;
            }
            LockSupport.parkNanos(BETWEEN_TRIES.toNanos());
        }
        return null;
    }

    /** @throws AcpException if the session is open */
    Closeable take(SessionFolder session) throws IOException {
        Closeable lock = awaitBriefly(session);
        if (lock != null) {
            return lock;
        }
        throw new AcpException(
                "The session " + SavedSession.shortId(session.id())
                        + " is open in another Reins, which holds its lock. Wait for that to end, or go on in a copy with --fork.");
    }

    private void release(SessionFolder session, @Nullable FileChannel channel) throws IOException {
        try {
            if (channel != null) {
                channel.close();
            }
        } finally {
            held.remove(session.id());
        }
    }
}
