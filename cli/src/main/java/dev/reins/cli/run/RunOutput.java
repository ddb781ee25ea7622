package dev.reins.cli.run;

import dev.reins.client.AcpClient;
import dev.reins.client.Subscription;
import dev.reins.sessions.host.OpenSession;
import java.util.List;

/** What one format prints. */
interface RunOutput {
    /** Starts to print what happens. */
    default List<Subscription> follow(AcpClient client) {
        return List.of();
    }

    /** Is told of the session before its prompt goes out. */
    default void opened(OpenSession session) {}

    /** Prints the rest, after the last event. */
    void finish(RunResult outcome);
}
