package dev.reins.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SmallHeapTest {
    /** Answers the handshake, and a prompt with a frame of 80 MB, one of two million numbers, and a word. */
    private static final String AGENT = """
            reply() { echo "{\\"id\\":$1,\\"result\\":$2}"; }
            chunk='{"method":"session/update","params":{"sessionId":"s","update":{"sessionUpdate":"agent_message_chunk",'
            chunk=$chunk'"content":{"type":"text","text":"'
            read -r call; reply 0 '{"protocolVersion":1}'
            read -r call; reply 1 '{"sessionId":"s"}'
            read -r call; printf %s "$chunk"; head -c 80000000 /dev/zero | tr '\\0' z; echo '"}}}}'
            printf '{"method":"_a/b","params":{"a":['; yes 0, | head -n 2000000 | tr -d '\\n'; echo '0]}}'
            echo "$chunk"'after"}}}}'; reply 2 '{"stopReason":"end_turn"}'
            read -r call
            """;

    @Test
    void aFrameThatTheHeapCannotHoldIsSkippedAndTheTurnGoesOn(@TempDir Path folder) throws Exception {
        Reins reins = new Reins(folder);
        // The heap must never run out, since the error could strike any thread.
        reins.env.put("JAVA_TOOL_OPTIONS", "-Xmx64m -XX:+ExitOnOutOfMemoryError");

        var result = reins.run("run", "--offline", "--format", "json", "go", "--", "sh", "-c", AGENT);

        assertThat(result.exit()).as(result.err()).isZero();
        assertThat(result.json().get("text")).isEqualTo(Json.of("after"));
        assertThat(result.err())
                .contains(
                        "larger than the limit of 8 MiB that the JVM's heap allows",
                        "more than the JVM's heap can hold");
    }
}
