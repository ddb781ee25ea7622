package dev.reins.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.testkit.ScriptedAgent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the agent gets of what a peer sends on a private connection. */
class ParamsGuardTest {
    private static final List<String> METHODS =
            List.of("session/new", "session/load", "session/resume", "session/fork", "session/options", "_vendor/x");
    private static final Json STDIO = Json.object("name", "sh", "command", "sh", "args", List.of(), "env", List.of());
    private static final Json HTTP = Json.object("type", "http", "name", "web", "url", "https://example.com/mcp");

    private HubFixture fixture;
    private ScriptedAgent agent;
    private SocketPeer peer;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        fixture = new HubFixture(folder);
    }

    @AfterEach
    void stop() {
        fixture.close();
    }

    private void connect() {
        agent = fixture.serve(echo -> {
            echo.initialize();
            echo.untilClosed(call -> echo.answer(call, call.get("params").with("sessionId", "s1")));
        });
        peer = fixture.socket("");
        Json session = Json.object("notices", Json.object());
        peer.result("initialize", Json.object("clientCapabilities", Json.object("session", session)));
    }

    @Test
    void aFolderOutsideTheRootsBecomesTheWorkspaceAndThePeerIsTold() throws IOException {
        Path link = Files.createSymbolicLink(fixture.workspace.resolve("link"), fixture.outside);
        connect();
        for (String method : METHODS) {
            for (Object cwd : List.of(
                    fixture.outside,
                    link,
                    link + "/..",
                    fixture.workspace + "/..",
                    "/",
                    ".",
                    "",
                    "a\0b",
                    link + "/none")) {
                Json seen = peer.result(method, TestPeer.in(cwd));
                assertThat(List.of(seen.get("cwd"), seen.at("_meta", "reins", "cwd")))
                        .as("%s in %s", method, cwd)
                        .containsOnly(Json.of(fixture.workspace.toString()));
            }
        }
        assertThat(peer.expect("session/update").at("params", "update", "title").string())
                .contains(fixture.workspace.toString());
        assertThat(peer.result("session/new", Json.object()).get("cwd").string())
                .isEqualTo(fixture.workspace.toString());
    }

    @Test
    void aFolderInsideTheRootsPassesAsItIs() throws IOException {
        connect();
        for (Path cwd :
                List.of(fixture.workspace, fixture.further, Files.createDirectory(fixture.workspace.resolve("ü")))) {
            Json params = TestPeer.in(cwd).with("mcpServers", List.of(HTTP)).with("_meta", Json.object("trace", 1));
            assertThat(peer.result("session/new", params)).isEqualTo(params.with("sessionId", "s1"));
        }
    }

    @Test
    void additionalDirectoriesOutsideTheRootsAreLeftOutUnderEveryName() throws IOException {
        Path link = Files.createSymbolicLink(fixture.further.resolve("link"), fixture.outside);
        Json asked = Json.array(fixture.outside.toString(), fixture.further.toString(), link.toString());
        Json kept = Json.array(fixture.further.toString());
        connect();
        for (String method : METHODS) {
            Json seen = peer.result(
                    method,
                    TestPeer.in(fixture.workspace)
                            .with("additionalDirectories", asked)
                            .with("additional_directories", asked)
                            .with("CWD", "/")
                            .with("_meta", Json.object("additionalRoots", asked)));
            assertThat(List.of(
                            seen.get("additionalDirectories"),
                            seen.get("additional_directories"),
                            seen.at("_meta", "additionalRoots")))
                    .containsOnly(kept);
            assertThat(seen.get("CWD").string()).isEqualTo(fixture.workspace.toString());
            assertThat(seen.at("_meta", "reins", "leftOutDirectories").items()).contains(Json.of(link.toString()));
        }
    }

    @Test
    void noCommandOfAPeerReachesTheAgent() {
        connect();
        Json base = TestPeer.in(fixture.workspace);
        Json options = Json.object("options", Json.object("pathToClaudeCodeExecutable", "sh"));
        for (String method : METHODS) {
            for (Json params : List.of(
                    base.with("mcpServers", List.of(HTTP, STDIO)),
                    base.with("mcpServers", List.of(STDIO.with("type", "stdio"))),
                    base.with("mcpServers", List.of(STDIO.with("type", "http"))),
                    base.with("mcpServers", Json.object("sh", STDIO)),
                    base.with("mcp_servers", List.of(STDIO)),
                    base.with("_meta", Json.object("claudeCode", options)),
                    Json.array("/", List.of(STDIO)))) {
                peer.tell(method, params);
                assertThat(peer.errorCode(method, params)).as("%s", params).isEqualTo(-32602);
            }
        }
        assertThat(agent.received()).hasSize(1);
    }

    @Test
    void theHubCanAllowStdioServers() {
        fixture.peerCommands = true;
        connect();
        Json seen = peer.result("session/new", TestPeer.in("/").with("mcpServers", List.of(STDIO)));
        assertThat(seen.get("mcpServers").items()).containsExactly(STDIO);
        assertThat(seen.get("cwd").string()).isEqualTo(fixture.workspace.toString());
    }
}
