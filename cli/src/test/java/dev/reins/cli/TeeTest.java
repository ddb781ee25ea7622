package dev.reins.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reins.client.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TeeTest {
    @TempDir
    Path folder;

    private ProcessBuilder tee(String trace, String script) throws IOException {
        return new Reins(folder).builder("tee", "--offline", "--trace", trace, "--", "sh", "-c", script);
    }

    private static int exitOf(Process process) throws InterruptedException {
        try {
            assertThat(process.waitFor(40, TimeUnit.SECONDS)).isTrue();
            return process.exitValue();
        } finally {
            process.toHandle().destroyForcibly();
        }
    }

    private List<Json> trace() throws IOException {
        return Files.readAllLines(folder.resolve("t")).stream()
                .skip(1)
                .map(Json::parse)
                .toList();
    }

    private void awaitGone(String pidFile) throws IOException {
        long pid = Long.parseLong(Files.readString(folder.resolve(pidFile)).strip());
        // A zombie has no command.
        await().atMost(Duration.ofSeconds(30))
                .until(() -> ProcessHandle.of(pid)
                        .flatMap(process -> process.info().command())
                        .isEmpty());
    }

    @Test
    void everyByteAndTheStatusPassAndOnlyTheTraceIsMasked() throws Exception {
        ByteArrayOutputStream input = new ByteArrayOutputStream();
        input.writeBytes("""
                {"jsonrpc":"2.0", "id":1,"method":"session/new","params":{"mcpServers":[{"env":[{"name":"A","value":"hunter2hunter2"}]}]}}\r
                {"jsonrpc":"2.0",  "method":"big","params":{"text":"%s"}}

                """.formatted("é".repeat(1 << 20)).getBytes(UTF_8));
        input.writeBytes(new byte[] {(byte) 0xFF, 0, (byte) 0xC3, '\n', 'e', 'n', 'd'});
        ProcessBuilder builder = tee("t", "cat; printf 'log \\377' >&2; exit 7");
        Files.write(folder.resolve("in"), input.toByteArray());

        assertThat(exitOf(builder.start())).isEqualTo(7);
        assertThat(Arrays.mismatch(Files.readAllBytes(folder.resolve("out")), input.toByteArray()))
                .isEqualTo(-1);
        assertThat(folder.resolve("err")).hasBinaryContent("log \u00FF".getBytes(ISO_8859_1));
        assertThat(Files.readString(folder.resolve("t")))
                .doesNotContain("hunter2")
                .contains("\"from\":\"agent\",\"message\":{\"jsonrpc\":\"2.0\",  \"method\":\"big\"")
                .contains("\"from\":\"stdout\",\"text\":\"end\"", "\"type\":\"stdin\",\"text\":\"end\"")
                .contains("\"from\":\"stderr\",\"text\":\"log \uFFFD\"");
        assertThat(trace().getFirst().get("from").string()).isEqualTo("client");
        assertThat(trace().getLast().get("event")).isEqualTo(Json.object("type", "exited", "exit_status", 7));
    }

    @Test
    void aPipeClosesAloneAndASignalReachesTheAgent() throws Exception {
        String script = "trap 'echo poked >&2' USR1; trap 'exit 42' TERM; echo up; exec >&-; read a; echo $a >&2; "
                + "while :; do sleep 0.05; done";
        Process tee = tee("t", script)
                .redirectInput(Redirect.PIPE)
                .redirectOutput(Redirect.PIPE)
                .start();
        Reins reins = new Reins(folder);
        try {
            assertThat(tee.getInputStream()).hasContent("up");
            tee.getOutputStream().write("still heard\n".getBytes(UTF_8));
            tee.getOutputStream().close();
            reins.awaitText("err", "still heard");
            Reins.signal(tee, "USR1");
            reins.awaitText("err", "poked");
            Reins.signal(tee, "TERM");
        } finally {
            assertThat(exitOf(tee)).isEqualTo(42);
        }
    }

    @Test
    void theAgentsExitEndsItThoughAChildHoldsThePipesAndTheTraceFails() throws Exception {
        Assumptions.assumeTrue(Files.exists(Path.of("/dev/full")));
        Process tee = tee("/dev/full", "sleep 600 & echo $! >child; echo last words; kill -9 $$")
                .redirectInput(Redirect.PIPE)
                .start();

        assertThat(exitOf(tee)).isEqualTo(137);
        assertThat(folder.resolve("out")).hasContent("last words");
        assertThat(folder.resolve("err")).content().contains("ends early");
        awaitGone("child");
    }

    @Test
    void aFrameTooLargeForTheMemoryIsPassedOnAndNotedInTheTrace() throws Exception {
        ProcessBuilder builder = tee("t", "head -c 80000000 /dev/zero");
        builder.command().add(1, "-Xmx48m");

        assertThat(exitOf(builder.start())).isZero();
        assertThat(folder.resolve("out")).hasSize(80_000_000);
        assertThat(folder.resolve("t")).content().contains("\"oversized\"", "\"bytes\":80000000");
    }

    @Test
    void killingItKillsTheAgent() throws Exception {
        Process tee = tee("t", "echo $$ >agent; echo up; exec sleep 600").start();
        try {
            new Reins(folder).awaitText("out", "up");
        } finally {
            tee.destroyForcibly();
        }
        awaitGone("agent");
    }
}
