package dev.reins.workbench.session;

import dev.reins.agents.Agent;
import dev.reins.client.AcpClient;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.ClientState;
import dev.reins.client.transport.Transport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A client, with the agent that it starts. */
public record AgentLink(AcpClient client, Transport transport) {
    /** Starts the agent unless it runs. */
    public AgentInfo connect() {
        synchronized (transport) {
            return client.state() == ClientState.DISCONNECTED ? client.connect() : client.agent();
        }
    }

    /** What the agent said of itself; null if it has never answered. */
    public @Nullable AgentInfo agent() {
        try {
            return client.agent();
        } catch (AgentGoneException never) {
            return null;
        }
    }

    /** Tries first, since an agent that lists ways to sign in may need none. If it does and no person is needed, tries once more. */
    public <T extends @Nullable Object> T signedIn(Supplier<T> call) {
        try {
            return call.get();
        } catch (AgentErrorException e) {
            if (e.needsSignIn() && transport instanceof Agent agent && agent.signInUnattended(client)) {
                return call.get();
            }
            throw e;
        }
    }
}
