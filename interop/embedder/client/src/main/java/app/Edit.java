package app;

import dev.reins.client.AcpClient;
import dev.reins.client.Policy;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.TurnResult;
import dev.reins.client.transport.AgentCommand;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Has the agent that its arguments start play {@code edit}, on the client alone. */
public final class Edit {
    public static void main(String[] args) {
        var agent = AgentCommand.of(List.of(args));
        try (var client =
                AcpClient.builder().agent(agent).permissions(Policy.all()).connect()) {
            TurnResult result = client.newSession(Path.of(".")).prompt("edit").await(Duration.ofMinutes(2));
            if (!result.stopReason().equals(StopReason.END_TURN)
                    || !result.text().contains("Done.")) {
                throw new AssertionError(result);
            }
        }
    }
}
