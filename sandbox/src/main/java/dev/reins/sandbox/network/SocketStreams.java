package dev.reins.sandbox.network;

import dev.reins.client.system.Threads;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;

/** A connected socket with its two streams. One thread may read while another writes. */
record SocketStreams(SocketChannel channel, InputStream in, OutputStream out) implements AutoCloseable {
    private static final int BUFFER_BYTES = 64 << 10;

    /** Sends what goes in one direction. */
    interface Sending {
        void run() throws IOException;
    }

    static SocketStreams of(SocketChannel channel) {
        return new SocketStreams(
                channel, new BufferedInputStream(Channels.newInputStream(channel)), Channels.newOutputStream(channel));
    }

    /** Copies until the input ends, or so many bytes have gone. */
    static void copy(InputStream in, OutputStream out, long limit) throws IOException {
        byte[] buffer = new byte[(int) Math.min(BUFFER_BYTES, limit)];
        for (long left = limit; left > 0; ) {
            int count = in.read(buffer, 0, (int) Math.min(buffer.length, left));
            if (count < 0) {
                return;
            }
            out.write(buffer, 0, count);
            left -= count;
        }
    }

    /** Copies in both directions until both have ended, or one has failed. */
    void join(SocketStreams other) {
        Thread outward = inBackground(other, () -> sendAll(other));
        run(other, () -> other.sendAll(this));
        Threads.join(outward, Threads.FOREVER);
    }

    void sendAll(SocketStreams to) throws IOException {
        copy(in, to.out, Long.MAX_VALUE);
        to.channel.shutdownOutput();
    }

    /** A failure closes both sockets, which also ends the other direction. */
    Thread inBackground(SocketStreams other, Sending sending) {
        return Thread.startVirtualThread(() -> run(other, sending));
    }

    private void run(SocketStreams other, Sending sending) {
        try {
            sending.run();
        } catch (IOException broken) {
            close();
            other.close();
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException alreadyBroken) {
            // Nothing more can be sent either way.
        }
    }
}
