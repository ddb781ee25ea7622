package dev.reins.diagnostics.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.store.home.Folders;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.masking.Masker;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SideAgentChecksTest {
    @TempDir
    Path home;

    /** An MCP server with one tool. It writes its process id to a file. */
    public static final class ReviewServer {
        public static void main(String[] args) throws IOException, InterruptedException {
            Files.writeString(
                    Path.of(args[0]), String.valueOf(ProcessHandle.current().pid()));
            McpServer.sync(new StdioServerTransportProvider(McpJsonDefaults.getMapper()))
                    .serverInfo("judge", "1")
                    .capabilities(
                            McpSchema.ServerCapabilities.builder().tools(false).build())
                    .toolCall(
                            McpSchema.Tool.builder("review_permission", Map.of("type", "object"))
                                    .build(),
                            (_, _) -> McpSchema.CallToolResult.builder().build())
                    .build();
            Thread.currentThread().join();
        }
    }

    @Test
    void theDoctorFindsWhatWouldKeepAReviewerOrHelperFromWorking() throws IOException {
        Path pid = home.resolve("pid");
        Json server = Json.object(
                "command",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "args",
                List.of(
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        ReviewServer.class.getName(),
                        pid.toString()));
        Files.writeString(home.resolve("config.json"), """
                {"permissions": {"review_agent": {"timeout_ms": 60000, "tool_name": "review_permision", "mcp_server": %s}},
                 "assistant_agent": {"enabled": true, "agent": "nobody"},
                 "templates": {"t": {"permissions": {"mode": "review"}, "assistant_agent": {"enabled": true}}}}""".formatted(server));
        Map<String, String> env = Map.of("REINS_HOME", home.toString(), "PATH", "");
        List<DoctorFinding> findings = new ArrayList<>();

        new Doctor(
                        new ProcessEnvironment(
                                Folders.of(env, home),
                                env,
                                Map.of(),
                                null,
                                List.of(),
                                true,
                                Clock.systemUTC(),
                                new Masker(Map.of()),
                                _ -> {}),
                        Duration.ofMinutes(1))
                .examine(findings::add);

        assertThat(findings)
                .filteredOn(finding -> finding.check().matches("(Reviewer|Helper).*"))
                .map(DoctorFinding::toString)
                .satisfiesExactly(
                        text -> assertThat(text).contains("FAULT", "Did you mean review_permission?"),
                        text -> assertThat(text).contains("FAULT", "nobody"),
                        text -> assertThat(text).contains("OK", "template t", "own agent"),
                        text -> assertThat(text).contains("OK", "own agent"));
        ProcessHandle.of(Long.parseLong(Files.readString(pid)))
                .ifPresent(process -> process.onExit().join());
    }
}
