package dev.reins.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** An input that gives one line at a read and never says that more is ready, so that no lines pass for a paste. */
final class TypedLines extends InputStream {
    private static final String END = "";

    private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();
    private ByteArrayInputStream line = new ByteArrayInputStream(new byte[0]);

    void add(String text) {
        lines.add(text + "\n");
    }

    @Override
    public int read() throws InterruptedIOException {
        return nextBytes().read();
    }

    @Override
    public int read(byte[] into, int offset, int length) throws InterruptedIOException {
        return nextBytes().read(into, offset, length);
    }

    @Override
    public void close() {
        lines.add(END);
    }

    private ByteArrayInputStream nextBytes() throws InterruptedIOException {
        try {
            if (line.available() == 0) {
                line = new ByteArrayInputStream(lines.take().getBytes(UTF_8));
            }
            return line;
        } catch (InterruptedException e) {
            throw new InterruptedIOException();
        }
    }
}
