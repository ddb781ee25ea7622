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

/**
 * A bounded byte pipe that belongs to no thread. A read never spans two writes, so the writer decides where the
 * reader's input is cut. Closing either end wakes whoever is blocked on either.
 */
final class Pipe {
    private static final int CAPACITY = 64 << 10;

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

    private synchronized void put(byte[] piece) throws IOException {
        try {
            while (!closed && buffered + piece.length > CAPACITY) {
                wait();
            }
        } catch (InterruptedException e) {
            throw interrupted();
        }
        if (closed) {
            throw new IOException("The pipe is closed");
        }
        pieces.add(ByteBuffer.wrap(piece));
        buffered += piece.length;
        notifyAll();
    }

    private synchronized int take(byte[] into, int offset, int length) throws IOException {
        try {
            while (!closed && pieces.isEmpty()) {
                wait();
            }
        } catch (InterruptedException e) {
            throw interrupted();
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
        notifyAll();
        return count;
    }

    private synchronized void shut(boolean discard) {
        closed = true;
        if (discard) {
            pieces.clear();
        }
        notifyAll();
    }

    private static InterruptedIOException interrupted() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException("Interrupted while waiting on a pipe");
    }
}
