package dev.reins.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeclinedRunTest {
    @TempDir
    Path folder;

    @Test
    void aRunThatChangedNothingForWantOfAPersonExitsWithSixAndAnExplicitRefusalWithZero() throws Exception {
        Reins reins = new Reins(folder);
        Reins.Result unasked = reins.run("run", "--demo", "--format", "json", "permission");

        assertThat(unasked.exit()).isEqualTo(6);
        assertThat(unasked.json().get("exit_code")).isEqualTo(Json.of(6));
        assertThat(unasked.json().get("stop_reason").string()).isEqualTo("end_turn");
        assertThat(unasked.err()).contains("changed no file", "--approve auto");
        assertThat(reins.run("run", "--demo", "--approve", "none", "permission").exit())
                .isZero();
    }

    @Test
    void aRunThatChangedAFileAllTheSameSucceeds() throws Exception {
        Path work = ShellAgent.repository(folder);

        assertThat(new Reins(folder)
                        .run(ShellAgent.after("run", "--cwd", work, "ask a.txt: echo 1 > b.txt"))
                        .exit())
                .isZero();
    }

    @Test
    void aBatchReportsSuchATaskAsFailedAndDoesNotPayForItAgain() throws Exception {
        Path work = ShellAgent.repository(folder);
        Files.writeString(
                folder.resolve("tasks.jsonl"),
                Json.object("id", "a", "prompt", "permission", "cwd", work.toString()) + "\n");
        Reins reins = new Reins(folder);

        Reins.Result first = reins.run("batch", "tasks.jsonl", "--demo");
        assertThat(first.exit()).isEqualTo(6);
        assertThat(first.json().get("status").string()).isEqualTo("failed");
        assertThat(first.json().at("error", "code").string()).isEqualTo("declined");
        assertThat(reins.run("batch", "tasks.jsonl", "--demo")
                        .json()
                        .get("skipped")
                        .isTrue())
                .isTrue();
    }
}
