package dev.reins.sessions.plan;

import dev.reins.client.transport.Transport;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.history.SavedSession;
import dev.reins.store.remote.RemoteUrl;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The agent that a {@link SessionRequest} names. */
public sealed interface AgentRef {
    record Named(String name) implements AgentRef {}

    /** With no {@code directory} it is started in the current folder. */
    record ByCommand(List<String> argv, @Nullable Path directory) implements AgentRef {
        public ByCommand(List<String> argv) {
            this(argv, null);
        }
    }

    /** One that the user gave on the command line. */
    record ByUrl(String url) implements AgentRef {
        @Override
        public String toString() {
            return RemoteUrl.forDisplay(url);
        }
    }

    record Demo() implements AgentRef {}

    /** The one that a saved session was with. */
    record OfSession(SavedSession session) implements AgentRef {}

    /** One with a transport of this process's own. Unlike the others, it cannot be given to a host. */
    record Resolved(AgentIdentity launch, Transport transport) implements AgentRef {}
}
