package dev.reins.examples;

import static java.util.Objects.requireNonNull;

import dev.reins.automation.Driver;
import dev.reins.automation.Task;
import dev.reins.automation.TaskResult;
import dev.reins.client.Policy;
import dev.reins.client.transport.AgentCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** {@code WriteAndReview PROMPT WRITER… -- REVIEWER…} has one agent make a change, and another judge its patch. */
public final class WriteAndReview {
    public static void main(String[] args) throws IOException {
        List<String> words = List.of(args);
        int split = words.indexOf("--");
        Driver writer = Driver.of(AgentCommand.of(words.subList(1, split)), Policy.all());
        Driver reviewer = Driver.of(AgentCommand.of(words.subList(split + 1, words.size())), Policy.reads());

        TaskResult.Artifact patch = requireNonNull(run(writer, "write", args[0]).patch());
        if (patch.bytes() == 0) {
            throw new IllegalStateException("The writer changed nothing");
        }
        System.out.println("Patch: " + patch.path());

        String request = """
                Review the patch below. Modify nothing. Begin your answer with APPROVED or REJECTED, and say why.

                The task was: %s

                %s""".formatted(args[0], Files.readString(patch.path()));
        String verdict = run(reviewer, "review", request).text();
        System.out.println(verdict);
        System.exit(verdict.strip().startsWith("APPROVED") ? 0 : 1);
    }

    /** A driver does not throw: a crash, a time-out and a refusal are all in the result. */
    private static TaskResult run(Driver driver, String id, String prompt) {
        TaskResult result = driver.run(Task.of(id, prompt, Path.of(".")).withTimeout(Duration.ofMinutes(10)));
        if (result.error() != null) {
            throw new IllegalStateException(
                    "The task " + id + " failed: " + result.error().message());
        }
        return result;
    }
}
