package dev.reins.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which sessions of the command are confined. */
class SandboxRunTest {
    private Reins reins;
    private Path work;

    @BeforeEach
    void prepare(@TempDir Path folder) throws Exception {
        reins = new Reins(folder.toRealPath());
        work = ShellAgent.repository(reins.folder);
        settings(null, "{}");
    }

    private void settings(Boolean enabled, String rest) throws Exception {
        Json sandbox = Json.object(
                "enabled",
                enabled,
                "read",
                List.of(ClassArchive.SHARED.classPath().split(":")));
        Files.writeString(
                Files.createDirectories(reins.folder.resolve("home")).resolve("config.json"),
                Json.parse(rest).with("sandbox", sandbox).toString());
    }

    private Reins.Result run(String... flags) throws Exception {
        List<Object> words = new ArrayList<>(List.of("run", "--cwd", work));
        words.addAll(List.of(flags));
        words.add("rm -f ../outside; touch ran");
        Files.deleteIfExists(work.resolve("ran"));
        Files.writeString(reins.folder.resolve("outside"), "");
        return reins.run(ShellAgent.after(words.toArray()));
    }

    private boolean isConfined(String... flags) throws Exception {
        Reins.Result result = run(flags);
        assertThat(result.exit()).as(result.err()).isZero();
        assertThat(work.resolve("ran")).exists();
        return Files.exists(reins.folder.resolve("outside"));
    }

    @Test
    void aFlagWinsOverATemplateAndThatOverTheSettings() throws Exception {
        settings(true, """
            {"templates": {"open": {"sandbox": false}}}""");
        assertThat(isConfined()).isTrue();
        assertThat(isConfined("--no-sandbox")).isFalse();
        assertThat(isConfined("--template", "open")).isFalse();
        assertThat(isConfined("--template", "open", "--approve", "auto")).isTrue();
    }

    @Test
    void aConfinedSessionStaysSoWhenItGoesOn() throws Exception {
        assertThat(isConfined("--sandbox")).isTrue();
        assertThat(isConfined("--continue")).isTrue();
        assertThat(isConfined()).isFalse();
    }

    @Test
    void autoIsRefusedWithoutTheSandbox() throws Exception {
        Reins.Result result = run("--approve", "auto", "--no-sandbox");
        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains("relies on the sandbox");
        assertThat(work.resolve("ran")).doesNotExist();
    }

    @Test
    void aRemoteAgentIsRefused() throws Exception {
        Reins.Result result =
                reins.run("run", "--cwd", work, "--sandbox", "--offline", "--url", "ws://127.0.0.1:1/acp", "hi");
        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains("sandbox");
    }

    @Test
    void anAgentThatEndsAtOnceIsToldToBeConfined() throws Exception {
        Path hidden = Files.writeString(reins.folder.resolve("agent.sh"), "");
        Reins.Result result = reins.run("run", "--cwd", work, "--sandbox", "hi", "--", "sh", "-c", "cd /; . " + hidden);
        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.err()).contains("sandbox.read");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {"hosts": ["https://example.test/"]} | is no host
        {"hosts": ["example.test:99999"]}    | 65535
        {"read": ["$HOME/tools"]}            | cannot start with a variable
        {"env": ["TOKEN=1"]}                 | name of one variable
        {"host": ["example.test"]}           | hosts
        """)
    void aMistakeInItsSettingsStartsNothing(String sandbox, String message) throws Exception {
        Files.writeString(reins.folder.resolve("home/config.json"), "{\"sandbox\": " + sandbox + "}");
        Reins.Result result = run();
        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains(message);
        assertThat(work.resolve("ran")).doesNotExist();
    }
}
