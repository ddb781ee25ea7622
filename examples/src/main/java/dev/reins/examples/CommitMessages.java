package dev.reins.examples;

import dev.reins.client.AcpClient;
import dev.reins.client.Policy;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.TurnResult;
import dev.reins.client.transport.Transport;
import java.nio.file.Path;
import java.util.Optional;

/** What {@code CommitMessagesTest} tests. It takes any transport, so a test can hand it a scripted agent. */
final class CommitMessages {
    private CommitMessages() {}

    /** A subject line for the diff; empty if the agent did not finish its answer. */
    static Optional<String> suggest(Transport agent, Path repository, String diff) {
        try (var client =
                AcpClient.builder().agent(agent).permissions(Policy.reads()).connect()) {
            TurnResult result = client.newSession(repository)
                    .prompt("Write a commit message for:\n" + diff)
                    .await();
            return result.stopReason().equals(StopReason.END_TURN)
                    ? result.text().strip().lines().findFirst()
                    : Optional.empty();
        }
    }
}
