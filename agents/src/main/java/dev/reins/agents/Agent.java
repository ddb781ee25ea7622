package dev.reins.agents;

import dev.reins.client.AcpClient;
import dev.reins.client.transport.AgentCommand;
import dev.reins.client.transport.Transport;
import java.nio.channels.Channel;
import java.util.HashMap;
import java.util.Map;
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

    /**
     * Signs in with a key in the agent's environment, for a client that has just been told error -32000. It starts no
     * method that could open a browser or wait for a person.
     *
     * @return whether the agent accepted a method, so that the call is worth one more try
     */
    public boolean signInUnattended(AcpClient client) {
        Map<String, String> env = new HashMap<>(System.getenv());
        env.putAll(command().env());
        return Keys.signIn(client, env);
    }

    @Override
    public Channel open(Receiver receiver) {
        return command().open(receiver);
    }
}
