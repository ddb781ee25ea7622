package dev.reins.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TerminalAgentsTest {
    @Test
    void aShellsTurnIsUndoneAndItsSessionGoesOnWithOnlyTheUsersWords(@TempDir Path folder) throws Exception {
        Reins reins = new Reins(folder);
        Path work = ShellAgent.repository(folder);
        Path config = Files.writeString(folder.resolve("shell.json"), """
                {"agents": {"shell": {"command": "sh", "env": {"PS1": "ready% "}, "terminal": {"prompt": "ready%"}}}}
                """);

        Json made = reins.run(
                        "run",
                        "--config",
                        config,
                        "--agent",
                        "shell",
                        "--cwd",
                        work,
                        "--format",
                        "json",
                        "touch new; ls new")
                .json();
        assertThat(made.get("text").string()).isEqualTo("new\n");
        String id = made.get("session").string();
        assertThat(reins.run("undo", "--session", id).exit()).isZero();
        assertThat(work.resolve("new")).doesNotExist();

        Json resumed = reins.run("run", "--config", config, "--session", id, "--format", "json", "echo again")
                .json();
        assertThat(resumed.get("text").string()).isEqualTo("again\n");

        Reins.Result silent = reins.run("run", "--config", config, "--session", id, "true");
        assertThat(silent.exit()).isZero();
        assertThat(silent.out() + silent.err()).doesNotContain("warning");
    }
}
