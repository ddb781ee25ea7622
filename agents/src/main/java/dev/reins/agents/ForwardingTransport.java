package dev.reins.agents;

import dev.reins.client.model.McpServer;
import dev.reins.client.transport.Transport;
import java.util.Optional;

/** Opens connections in one way, and is named and finds programs as another transport does. */
record ForwardingTransport(Transport original, Transport opener) implements Transport {
    @Override
    public Channel open(Receiver receiver) {
        return opener.open(receiver);
    }

    @Override
    public Optional<String> findProgram(McpServer.Stdio server) {
        return original.findProgram(server);
    }

    @Override
    public String toString() {
        return original.toString();
    }
}
