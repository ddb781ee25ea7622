package app;

import dev.reins.agents.Agents;
import dev.reins.automation.Driver;
import dev.reins.automation.Task;
import dev.reins.automation.TaskResult;
import dev.reins.automation.extensions.Extensions;
import dev.reins.client.Policy;
import dev.reins.client.json.Json;
import dev.reins.client.transport.AgentCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Plays {@code edit} through the driver. It also uses a preset and an extension, with no optional library at hand. */
public final class Edit {
    public static void main(String[] args) throws IOException {
        Agents.preset("claude");
        Extensions extensions = Extensions.builder()
                .describe("_app/ping", "Answers with nothing", Json.object())
                .handle("_app/ping", params -> null)
                .build();
        TaskResult result = Driver.of(
                        AgentCommand.of(List.of(args)),
                        client -> client.permissions(Policy.all()).extension(extensions))
                .withArtifacts(Path.of(".."))
                .run(Task.of("one", "edit", Path.of(".")).withTimeout(Duration.ofMinutes(2)));
        if (!result.succeeded() || !Files.readString(result.patch().path()).contains("+Hello from the fake model.")) {
            throw new AssertionError(result);
        }
    }
}
