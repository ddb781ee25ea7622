package dev.reins.sessions.host;

import dev.reins.client.transport.Transport;

/** An agent's command that leads to another machine, as the settings say. This machine's programs mean nothing there. */
record RemoteCommand(Transport command) implements Transport {
    @Override
    public Channel open(Receiver receiver) {
        return command.open(receiver);
    }

    @Override
    public String toString() {
        return command.toString();
    }
}
