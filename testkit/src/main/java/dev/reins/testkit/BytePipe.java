package dev.reins.testkit;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A bounded byte pipe that belongs to no thread. A read never spans two writes, so the writer decides where the
 * reader's input is cut. Closing either end wakes whoever is blocked on either.
 */
final class BytePipe {
    private static final int CAPACITY = 64 << 10;

    /** Not a monitor, in which on Java 21 a script's virtual thread would keep its carrier while it waits. */
    private final Lock lock = new ReentrantLock();

    private final Condition changed = lock.newCondition();
    private final Queue<ByteBuffer> pieces = new ArrayDeque<>();
    private int buffered;
    private boolean closed;

    /** The reading end. Closing it discards what is unread. */
    final InputStream source = new InputStream() {
        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            Objects.checkFromIndexSize(offset, length, into.length);
            return length == 0 ? 0 : take(into, offset, length);
        }

        @Override
        public void close() {
            shut(true);
        }
    };

    /** The writing end. What was written before it closed can still be read. */
    final OutputStream sink = new OutputStream() {
        @Override
        public void write(int value) throws IOException {
            put(new byte[] {(byte) value});
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            Objects.checkFromIndexSize(offset, length, bytes.length);
            for (int done = 0; done < length; done += CAPACITY) {
                put(Arrays.copyOfRange(bytes, offset + done, offset + Math.min(length, done + CAPACITY)));
            }
        }

        @Override
        public void close() {
            shut(false);
        }
    };

    private void put(byte[] piece) throws IOException {
        lock.lock();
        try {
            while (!closed && buffered + piece.length > CAPACITY) {
                changed.await();
            }
            if (closed) {
                throw new IOException("The pipe is closed");
            }
            pieces.add(ByteBuffer.wrap(piece));
            buffered += piece.length;
            changed.signalAll();
        } catch (InterruptedException e) {
            throw interrupted();
        } finally {
            lock.unlock();
        }
    }

    private int take(byte[] into, int offset, int length) throws IOException {
        lock.lock();
        try {
            while (!closed && pieces.isEmpty()) {
                changed.await();
            }
            ByteBuffer piece = pieces.peek();
            if (piece == null) {
                return -1;
            }
            int count = Math.min(length, piece.remaining());
            piece.get(into, offset, count);
            if (!piece.hasRemaining()) {
                pieces.remove();
            }
            buffered -= count;
            changed.signalAll();
            return count;
        } catch (InterruptedException e) {
            throw interrupted();
        } finally {
            lock.unlock();
        }
    }

    private void shut(boolean discard) {
        lock.lock();
        try {
            closed = true;
            if (discard) {
                pieces.clear();
            }
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }

    private static InterruptedIOException interrupted() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException("Interrupted while waiting on a pipe");
    }
}
