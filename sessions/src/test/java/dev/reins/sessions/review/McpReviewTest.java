package dev.reins.sessions.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.sessions.PlannedSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class McpReviewTest {
    @TempDir
    Path home;

    private String reviewer(String tool) {
        Json server = Json.object(
                "command",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "args",
                List.of(
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        SdkServer.class.getName(),
                        home.resolve("pids").toString()));
        return "{'review_agent': {'timeout_ms': 60000, 'tool_name': '" + tool + "', 'mcp_server': " + server + "}}";
    }

    private void assertAllEnded() throws IOException {
        assertThat(Files.readAllLines(home.resolve("pids")))
                .isNotEmpty()
                .allSatisfy(pid -> ProcessHandle.of(Long.parseLong(pid))
                        .ifPresent(process -> process.onExit().join()));
    }

    @Test
    void aToolJudgesAndItsServerEndsWithTheSession() throws IOException {
        try (PlannedSession planned = new PlannedSession(home, "'permissions': " + reviewer("review_permission"), false)
                .open(null, "review", PlannedSession::runsPrompts, (_, _) -> {})) {
            assertThat(List.of("text", "structured", "rm x", "crash", "text", "error"))
                    .map(planned::grants)
                    .containsExactly(true, true, false, false, true, false);
            assertThat(planned.asked)
                    .map(asked -> asked.reason())
                    .satisfiesExactly(
                            reason -> assertThat(reason).contains("high risk: Not that."),
                            reason -> assertThat(reason).contains("status 7"),
                            reason -> assertThat(reason).contains("gave an error"));
        }
        assertAllEnded();
    }
}
