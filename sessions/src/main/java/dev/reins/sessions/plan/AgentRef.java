package dev.reins.sessions.plan;

import dev.reins.client.transport.Transport;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.remote.RemoteUrl;
import java.util.List;

/** The agent that a {@link SessionRequest} names. */
public sealed interface AgentRef {
    record Named(String name) implements AgentRef {}

    record ByCommand(List<String> argv) implements AgentRef {}

    /** One that the user gave on the command line. */
    record ByUrl(String url) implements AgentRef {
        @Override
        public String toString() {
            return RemoteUrl.forDisplay(url);
        }
    }

    record Demo() implements AgentRef {}

    /** One that an earlier plan has settled. */
    record Resolved(AgentIdentity launch, Transport transport) implements AgentRef {}
}
