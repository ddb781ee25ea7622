package dev.reins.client.transport;

import dev.reins.client.system.Threads;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;

/** The framing of stdio over any pair of streams, for an agent that runs in the same process. */
public final class StreamChannel {
    private StreamChannel() {}

    /**
     * Starts reading on a thread of its own. The channel owns both streams from now on.
     *
     * <p>The connection ends when {@code fromAgent} does, or when a write fails. Closing it closes {@code toAgent}, reads
     * on until {@code fromAgent} ends or has been quiet for a second, for three seconds at most, and closes that too.
     */
    public static Transport.Channel open(InputStream fromAgent, OutputStream toAgent, Transport.Receiver receiver) {
        OpenStreams connection = new OpenStreams(fromAgent, toAgent, receiver);
        Threads.daemon("reins-agent-stream", connection::read);
        return connection;
    }

    /** Every way of ending leads to {@link #end}, which runs once under the lock. */
    private static final class OpenStreams implements Transport.Channel {
        private static final Duration CLOSING_OUTPUT = Duration.ofMillis(500);

        private final InputStream fromAgent;
        private final Transport.Receiver receiver;
        private final LineReader reader;
        private final LineWriter writer;
        private volatile String reason = "The agent closed the connection.";
        private boolean ended;

        OpenStreams(InputStream fromAgent, OutputStream toAgent, Transport.Receiver receiver) {
            this.fromAgent = fromAgent;
            this.receiver = receiver;
            this.reader = LineReader.frames(fromAgent, receiver);
            this.writer = new LineWriter(toAgent, this::readOnAndEnd);
        }

        @Override
        public void send(String frame) throws IOException {
            writer.send(frame);
        }

        @Override
        public void close() {
            reason = "The connection to the agent was closed.";
            writer.close();
            readOnAndEnd();
        }

        private void read() {
            try {
                reader.run();
            } finally {
                end();
            }
        }

        private void readOnAndEnd() {
            reader.readOn();
            end();
        }

        private synchronized void end() {
            if (ended) {
                return;
            }
            ended = true;
            writer.close();
            LineWriter.closeQuietly(fromAgent);
            reader.finish();
            writer.awaitClosed(CLOSING_OUTPUT);
            receiver.closed(reason, null);
        }
    }
}
