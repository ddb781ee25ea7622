package dev.reins.client.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class SubprocessTest {
    private static final Duration AMPLE = Duration.ofSeconds(50);

    private static ProcessBuilder shell(String script) {
        return Subprocess.builder(List.of("/bin/sh", "-c", script));
    }

    @Test
    void noPipeBlocksAnotherHoweverMuchGoesThroughIt() throws IOException {
        String input = "grüße\n".repeat(100_000);

        Subprocess.ProcessResult result =
                Subprocess.run(shell("head -c 300000 /dev/zero >&2; cat; exit 3"), input, AMPLE);

        assertThat(result.status()).isEqualTo(3);
        assertThat(result.text()).isEqualTo(input);
        assertThat(result.errors()).hasSize(300_000);
        assertThat(result.toString()).isEqualTo("/bin/sh: status 3");
    }

    @Test
    void onlyAProgramInItsOwnSessionHasAllItsOutputKept() throws IOException {
        String script = "head -c 3000000 /dev/zero";
        assertThat(Subprocess.run(shell(script), "unread".repeat(100_000), AMPLE)
                        .checked())
                .hasSize(1 << 20);
        try (Subprocess running = Subprocess.startInOwnSession(shell(script))) {
            assertThat(running.finish(new byte[0], AMPLE).checked()).hasSize(3_000_000);
        }
    }

    @Test
    void theTokenIsTakenOutOfAGivenEnvironment() throws IOException {
        ProcessBuilder env = Subprocess.builder(List.of("/usr/bin/env"), Map.of("REINS_TOKEN", "secret", "KEPT", "1"));

        assertThat(Subprocess.run(env, "", AMPLE).text()).isEqualTo("KEPT=1\n");
    }

    @Test
    void aDaemonThatKeepsThePipesOpenIsNotAwaited() throws IOException {
        String pid =
                Subprocess.run(shell("sleep 600 & echo $!"), "", AMPLE).text().strip();

        assertThat(ProcessHandle.of(Long.parseLong(pid)).orElseThrow().destroyForcibly())
                .isTrue();
    }

    @Test
    void aProgramPastItsLimitIsKilledWithItsDescendants() throws Exception {
        ProcessHandle child;
        try (Subprocess running = Subprocess.startInOwnSession(shell("sleep 600 & echo $!; wait"))) {
            String pid = new BufferedReader(new InputStreamReader(running.output(), StandardCharsets.UTF_8)).readLine();
            child = ProcessHandle.of(Long.parseLong(pid)).orElseThrow();

            assertThatThrownBy(() -> running.finish(new byte[0], Duration.ofMillis(10)))
                    .isInstanceOf(Subprocess.TimeLimitException.class);
        }
        // In a container it may stay a zombie, which has no command.
        while (child.info().command().isPresent()) {
            Thread.sleep(5);
        }
        assertThat(child.info().command()).isEmpty();
    }

    @Test
    void aRelativeFolderOfThePathSuppliesNoProgram() {
        String relative =
                Path.of("").toAbsolutePath().relativize(Path.of("/bin")).toString();

        assertThat(Subprocess.findProgram("sh", relative)).isNull();
        assertThat(Subprocess.findProgram("bin/sh", "")).isNull();
        assertThat(Subprocess.findProgram("sh", relative + ":/bin")).isEqualTo(Path.of("/bin/sh"));
        assertThat(Subprocess.findProgram("/bin/sh", "")).isEqualTo(Path.of("/bin/sh"));
    }

    @Test
    void anInterruptEndsTheWaitAndIsKept() {
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> Subprocess.run(shell("exec sleep 600"), "", AMPLE))
                    .isInstanceOf(InterruptedIOException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void aFailureNamesTheProgramAndSaysWhy() throws IOException {
        assertThatThrownBy(Subprocess.run(shell("echo no >&2; exit 1"), "", AMPLE)::checked)
                .hasMessage("/bin/sh said: no");
        assertThatThrownBy(Subprocess.run(shell("exit 2"), "", AMPLE)::checked)
                .hasMessage("/bin/sh ended with status 2");
        try (Subprocess missing = Subprocess.startInOwnSession(Subprocess.builder(List.of("no-such-program")))) {
            assertThatThrownBy(missing.finish(new byte[0], AMPLE)::checked)
                    .hasMessage("no-such-program is not installed, or not on the PATH");
        }
    }
}
