package dev.reins.diagnostics.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.store.journal.Trace;
import dev.reins.store.masking.Masker;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class TapTest {
    private static final Map<Character, PipeRecorder.AgentPipe> PIPES = Map.of(
            '>', PipeRecorder.AgentPipe.STDIN, '<', PipeRecorder.AgentPipe.STDOUT, '!', PipeRecorder.AgentPipe.STDERR);

    private final List<String> warnings = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    private PipeRecorder open(Duration timeout) throws IOException {
        Masker masker = new Masker(Map.of());
        Trace trace = new Trace(folder.resolve("t"), Clock.systemUTC(), masker, warnings::add);
        return PipeRecorder.start(trace, Clock.systemUTC(), masker, timeout, warnings::add);
    }

    /** Each line starts with a sign for its pipe, and is fed one byte at a time. */
    private String record(String lines) throws IOException {
        PipeRecorder tap = open(Duration.ofSeconds(30));
        for (String line : lines.lines().toList()) {
            for (byte next : (line.substring(2) + "\n").getBytes(UTF_8)) {
                tap.saw(PIPES.get(line.charAt(0)), new byte[] {next}, 1);
            }
        }
        tap.finish(0);
        assertThat(warnings).isEmpty();
        return Files.readString(folder.resolve("t")).replaceAll("\"time\":\\d+,", "");
    }

    @Test
    void batchesAreTakenApartAndLogLinesAreNoise() throws IOException {
        assertThat(record("""
                        > \uFEFF{"id":1,"method":"森"}
                        < [{"jsonrpc":"2.0","id":1,"result":{}},7]
                        < {"id":1,"level":"debug"}
                        """).lines().skip(1))
                .containsExactly(
                        "{\"from\":\"client\",\"message\":{\"id\":1,\"method\":\"森\"}}",
                        "{\"from\":\"agent\",\"message\":{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":{}}}",
                        "{\"from\":\"stdout\",\"text\":\"7\"}",
                        "{\"from\":\"stdout\",\"text\":\"{\\\"id\\\":1,\\\"level\\\":\\\"debug\\\"}\"}",
                        "{\"from\":\"reins\",\"event\":{\"type\":\"exited\",\"exit_status\":0}}");
    }

    @Test
    void anEditorsSecretsAreMasked() throws IOException {
        assertThat(record("""
                > {"id":1,"method":"authenticate","params":{"methodId":"api-key","_meta":{"api-key":{"apiKey":"hush-one-1"}}}}
                ! signed in with hush-one-1
                > {"id":2,"method":"session/new","params":{"mcpServers":[{"env":{"A":"hush-two-2"}}]}}
                < {"id":0,"method":"elicitation/create","params":{"requestedSchema":{"properties":{"pin":{"_meta":{"codex":{"isSecret":true}}},"city":{}}}}}
                > {"id":0,"result":{"action":"accept","content":{"pin":"hush","city":"Valparaiso"}}}
                > {"id":3,"method":"session/new","params":{"mcpServers":[{"env":[{"name":"B","value":"hush-torn
                """))
                .doesNotContain("hush")
                .contains("Valparaiso", "\"methodId\":\"api-key\"", "signed in with ***");
    }

    @Test
    @Timeout(60)
    void aTraceThatStallsIsGivenUp() throws Exception {
        assertThat(new ProcessBuilder("mkfifo", "t")
                        .directory(folder.toFile())
                        .start()
                        .waitFor())
                .isZero();
        try (var _ = new RandomAccessFile(folder.resolve("t").toFile(), "rw")) {
            PipeRecorder tap = open(Duration.ofMillis(200));
            byte[] line = ("x".repeat(1 << 20) + "\n").getBytes(UTF_8);
            for (int i = 0; i < 64; i++) {
                tap.saw(PipeRecorder.AgentPipe.STDOUT, line, line.length);
            }
            tap.finish(0);
            assertThat(warnings).containsExactly("The trace ends early: its file takes no more.");
        }
    }
}
