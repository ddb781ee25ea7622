package dev.reins.client.system;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Holds the exclusive lock of one file against all other threads and processes, until it is closed or its process dies. The file
 * is created if it is missing. The lock is not reentrant, and any thread may close it.
 *
 * <p>The system's lock belongs to the whole process, which loses it by closing any descriptor of the file. So this class opens a
 * file only while no other thread has it open, and nothing else may open a file that this process has locked.
 */
public final class LockFile implements Closeable {
    private static final long LONGEST_PAUSE_NANOS = 10_000_000;

    /** The real paths of the files that are open here. It is static because the locks are the process's. */
    private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

    private static final Object TESTING = new Object();

    private final Path realPath;
    private @Nullable FileChannel channel;
    private boolean closed;

    private LockFile(Path realPath) {
        this.realPath = realPath;
    }

    /** Does work under the lock, for which it waits as long as it takes. */
    public static <T extends @Nullable Object> T locked(Path file, PrivateFiles.FileWork<T> work) throws IOException {
        try (LockFile ignored = acquire(file)) {
            return work.run();
        }
    }

    /** Waits for the lock until the thread is interrupted. */
    public static LockFile acquire(Path file) throws IOException {
        LockFile lock = null;
        while (lock == null) {
            lock = tryAcquire(file, Threads.FOREVER);
        }
        return lock;
    }

    /**
     * Null if another has held the lock for all that time. It polls, because the kernel takes two processes whose threads wait
     * for each other's files to be deadlocked, and fails one of them.
     */
    public static @Nullable LockFile tryAcquire(Path file, Duration limit) throws IOException {
        long deadline = System.nanoTime() + limit.toNanos();
        for (long pause = 100_000; ; pause = Math.min(2 * pause, LONGEST_PAUSE_NANOS)) {
            LockFile lock = tryAcquire(file);
            if (lock != null || deadline - System.nanoTime() <= 0) {
                return lock;
            } else if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException("it was interrupted");
            }
            LockSupport.parkNanos(pause);
        }
    }

    /** Null if another thread or process holds the lock. */
    public static @Nullable LockFile tryAcquire(Path file) throws IOException {
        LockFile lock = new LockFile(realPath(file));
        return OPEN.add(lock.realPath) && lock.take(file) ? lock : null;
    }

    /**
     * Whether any process holds the lock. The test takes a shared lock for a moment, so two testers do not take each other for
     * the holder. It creates no file.
     */
    public static boolean isHeld(Path file) throws IOException {
        Path real = realPath(file);
        synchronized (TESTING) {
            if (!OPEN.add(real)) {
                return true;
            }
            try (FileChannel tested = FileChannel.open(file, StandardOpenOption.READ)) {
                return tested.tryLock(0, Long.MAX_VALUE, true) == null;
            } catch (NoSuchFileException none) {
                return false;
            } finally {
                OPEN.remove(real);
            }
        }
    }

    /** Whether this process holds the lock, and so must not read the file. */
    public static boolean isHeldHere(Path file) throws IOException {
        return OPEN.contains(realPath(file));
    }

    private static Path realPath(Path file) throws IOException {
        return file.resolveSibling("").toRealPath().resolve(file.getFileName());
    }

    private synchronized boolean take(Path file) throws IOException {
        boolean taken = false;
        try {
            channel = PrivateFiles.open(file, StandardOpenOption.WRITE);
            taken = channel.tryLock() != null;
            return taken;
        } finally {
            if (!taken) {
                close();
            }
        }
    }

    /** Releases the lock. A second call does nothing. */
    @Override
    public synchronized void close() throws IOException {
        if (!closed) {
            closed = true;
            try (FileChannel ignored = channel) {
                channel = null;
            } finally {
                OPEN.remove(realPath);
            }
        }
    }
}
