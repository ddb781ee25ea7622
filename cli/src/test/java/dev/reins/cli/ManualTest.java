package dev.reins.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.cli.arguments.Flag;
import dev.reins.cli.command.Command;
import dev.reins.cli.completion.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is made from the tables of commands and flags: completion, in a real bash, and the man page. */
class ManualTest {
    @TempDir
    Path folder;

    @Test
    void bashCompletesCommandsActionsAndTheFlagsOfTheCommand() throws Exception {
        assertThat(complete(""))
                .containsAll(Main.COMMANDS.stream().map(Command::name).toList());
        assertThat(complete("--cwd run ses")).containsExactly("sessions");
        assertThat(complete("sessions --json un")).containsExactly("unpin", "unarchive");
        assertThat(complete("diff --s")).containsExactly("--session", "--stat");
        assertThat(complete("--url ws://host:1 --cwd=. diff --st")).containsExactly("--stat");
    }

    @Test
    void bashCompletesTheValuesThatTheCommandTakes() throws Exception {
        Files.createDirectory(folder.resolve("a folder"));
        Files.createFile(folder.resolve("a file"));
        assertThat(complete("run --format ")).containsExactly("text", "quiet", "json", "events");
        assertThat(complete("sessions export --format=j")).containsExactly("jsonl");
        assertThat(complete("--cwd a")).containsExactly("a folder");
        assertThat(complete("run --attach a")).containsExactlyInAnyOrder("a folder", "a file");
        assertThat(complete("run --timeout ")).isEmpty();
        assertThat(complete("run -- agent --f")).isEmpty();
    }

    @Test
    void anUnknownShellIsAMistakeThatNamesTheKnownOnes() throws Exception {
        Reins.Result result = new Reins(folder).run("completion", "csh");
        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains("bash | zsh | fish");
    }

    @Test
    void theManPageHasEveryCommandAndFlagAndNoStrayRequest() {
        String page = ManPage.of(Main.COMMANDS, "1.0.0", LocalDate.EPOCH).replace("\\-", "-");
        Main.COMMANDS.forEach(command -> assertThat(page).contains("\n.SS reins " + command.name()));
        List.of(Flag.values()).forEach(flag -> assertThat(page).contains("\n.B " + flag));
        assertThat(page).isASCII().doesNotContainPattern("\n(\n|'|\\.(?!(SH|SS|TP|PP|B|nf|fi|nh|ad)\\s))");
    }

    /** What bash offers at the end of this line, whose words it splits at = and : too. */
    private List<String> complete(String typed) throws Exception {
        String line = "reins " + typed;
        String words = "'" + String.join("' '", line.split(" |(?<=[=:])|(?=[=:])", -1)) + "'";
        Path script = Files.writeString(
                folder.resolve("script"), Shell.BASH.script(Main.COMMANDS) + """
                COMP_LINE='%s' COMP_WORDS=(%s)
                COMP_POINT=${#COMP_LINE} COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                _reins reins "${COMP_WORDS[COMP_CWORD]}"
                for word in "${COMPREPLY[@]}"; do echo "$word"; done
                """.formatted(line, words));
        Process bash = new ProcessBuilder("bash", script.toString())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        return new String(bash.getInputStream().readAllBytes(), UTF_8).lines().toList();
    }
}
