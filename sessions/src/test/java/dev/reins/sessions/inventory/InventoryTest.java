package dev.reins.sessions.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.sessions.PlannedSession;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InventoryTest {
    private static final String SETTINGS = """
            'mcp_servers': [
              {'name': 'db', 'command': 'db', 'args': ['--key', 'in-an-argument'], 'env': {'DB_KEY': 'first-secret', 'B': 'second-secret'}},
              {'name': 'web', 'type': 'http', 'url': 'http://127.0.0.1:1/in-a-path', 'headers': {'Authorization': 'third-secret'}}],
            'additional_directories': ['.', 'gone'],
            'agents': {'h': {'command': 'h', 'env': {'H_API_KEY': 'fourth-secret', 'COLOUR': 'turquoise'}}},
            'assistant_agent': {'enabled': true, 'agent': 'h', 'generate_session_titles': false},
            'serve': {'write_files': false},
            'permissions': {'deny': [{'command': 'rm *'}]},
            'templates': {'t': {'version': 3, 'permissions': {'mode': 'review', 'review_agent': true, 'allow': [{'kind': 'read'}]}}}""";

    @TempDir
    Path home;

    @Test
    void itSaysWhatASessionRunsWithAndWhatItLostButNoSecret() {
        try (PlannedSession planned = new PlannedSession(home, SETTINGS, false)
                .open(
                        "t",
                        null,
                        PlannedSession::runsPrompts,
                        (peer, _) -> peer.endWithError(-1, "bad first-secret", Json.ABSENT))) {
            planned.grants("make");
            Inventory inventory = planned.session.inventory();

            assertThat(inventory.template()).isEqualTo("t@3");
            assertThat(inventory.agent().capabilities()).containsExactly("mcp stdio");
            assertThat(inventory.providers()).containsExactly("read files", "terminals");
            assertThat(inventory.mcpServers())
                    .containsExactly(
                            new Inventory.ServerFacts("db", "stdio", false),
                            new Inventory.ServerFacts("web", "http", true));
            assertThat(inventory.secrets()).isEqualTo(Map.of("MCP server db", 2, "MCP server web", 1, "the helper", 1));
            assertThat(inventory.rules()).isEqualTo(Map.of("allow", 1, "deny", 1));
            assertThat(inventory.reviewer()).isEqualTo("this agent");
            assertThat(String.join("\n", inventory.degraded()))
                    .contains("gone is left out", "web is left out", "additional directories", "The reviewer failed");
            assertThat(inventory.toString()).doesNotContain("-secret", "in-a");

            planned.session.approvals().setMode("none");
            assertThat(planned.session.inventory().approval()).isEqualTo("none");
        }
    }
}
