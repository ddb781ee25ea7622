package dev.reins.sessions.side;

import dev.reins.client.confinement.Confinement;
import dev.reins.client.transport.Transport;
import java.io.IOException;

/** Ends its agent at once when it is closed. A side agent leaves nothing to wait for, and some take seconds to leave by themselves. */
record AbortingTransport(Transport agent) implements Transport {
    @Override
    public Channel open(Receiver receiver) {
        return new AbortingChannel(agent.open(receiver));
    }

    @Override
    public Transport confinedBy(Confinement sandbox) {
        return new AbortingTransport(agent.confinedBy(sandbox));
    }

    private record AbortingChannel(Transport.Channel channel) implements Transport.Channel {
        @Override
        public void send(String frame) throws IOException {
            channel.send(frame);
        }

        @Override
        public void close() {
            channel.abort();
        }

        @Override
        public void working() {
            channel.working();
        }
    }
}
