package dev.reins.cli.run;

import dev.reins.client.AcpClient;
import dev.reins.client.Subscription;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one format prints. */
interface Output {
    /** Starts to print what happens. */
    default List<Subscription> follow(AcpClient client) {
        return List.of();
    }

    /** Prints the rest, after the last event. */
    void finish(Outcome outcome, @Nullable String savedAs);
}
