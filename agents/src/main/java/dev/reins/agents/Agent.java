package dev.reins.agents;

import dev.reins.client.transport.AgentCommand;
import dev.reins.client.transport.Transport;
import java.nio.channels.Channel;
import java.util.function.Supplier;

/** An agent that can be started, and what is known of it beforehand. Immutable. */
public final class Agent implements Transport {
    private final String id;
    private final Supplier<AgentCommand> command;

    private Agent(String id, Supplier<AgentCommand> command) {
        this.id = id;
        this.command = command;
    }

    /** An agent of the user's own. */
    public static Agent custom(String id, AgentCommand command) {
        return new Agent(id, () -> command);
    }

    /** Its name in a catalogue. */
    public String id() {
        return id;
    }

    /** How to start it. A native agent is installed first if need be. */
    public AgentCommand command() {
        return command.get();
    }

    @Override
    public Channel open(Receiver receiver) {
        return command().open(receiver);
    }
}
