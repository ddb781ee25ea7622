package dev.reins.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands against one hub that serves the demo agent. */
class RemoteTest {
    private static final String TOKEN = "a-token-for-the-remote-test";

    private static Process hub;
    private static String url;

    private Reins reins;

    @BeforeAll
    static void serve(@TempDir Path folder) throws Exception {
        Reins server = new Reins(folder);
        server.env.put("REINS_TOKEN", TOKEN);
        hub = server.builder("serve", "--offline", "--demo", "--port", "0").start();
        server.awaitText("out", "/acp\n");
        url = server.read("out").strip();
    }

    @AfterAll
    static void stop() throws Exception {
        hub.destroy();
        hub.waitFor();
    }

    @BeforeEach
    void start(@TempDir Path folder) {
        reins = new Reins(folder);
        reins.env.put("REINS_TOKEN", TOKEN);
    }

    @Test
    void aRunInARoomPrintsItsOwnTurnOnlyAndASavedOneGoesBackToItsRoom() throws Exception {
        Json first = reins.run(
                        "run",
                        "--offline",
                        "--url",
                        url,
                        "--room",
                        "runs",
                        "--cwd",
                        "/not/here",
                        "--format",
                        "json",
                        "hello")
                .json();
        Reins.Result second =
                reins.run("run", "--offline", "--url", url, "--room", "runs", "--peer-name", "Bo", "hello");
        assertThat(first.get("text").string()).isNotBlank();
        assertThat(second.out().strip()).isEqualTo(first.get("text").string("").strip());

        String id = first.get("session").string();
        Reins.Result unasked = reins.run("run", "--offline", "--session", id, "hello");
        assertThat(unasked.exit()).isEqualTo(1);
        assertThat(unasked.err()).contains("add --url " + url, "HTTP 401");
        assertThat(reins.run("run", "--offline", "--url", url + "?token=" + TOKEN, "--session", id, "hello")
                        .exit())
                .isZero();
        assertThat(reins.run("sessions", "export", id, "--format", "jsonl")
                        .out()
                        .lines()
                        .map(Json::parse)
                        .filter(entry -> entry.get("role").string("").equals("user"))
                        .map(entry -> entry.get("author").string("me")))
                .containsExactly("me", "Bo", "me");
        reins.stdin = "/who\nfail\n".getBytes(UTF_8);
        assertThat(reins.run("--plain", "--offline", "--url", url, "--room", "runs")
                        .out())
                .containsOnlyOnce("Bo\n")
                .contains("in the room runs", "✗");
        for (Path journal : reins.journals()) {
            assertThat(Files.readString(journal)).doesNotContain(TOKEN);
        }
    }

    @Test
    void aDeclinedRunIsAdvisedOfAModeThatARemoteAgentCanHave() throws Exception {
        assertThat(reins.run("run", "--offline", "--url", url, "permission").err())
                .contains("--approve all")
                .doesNotContain("--approve auto");
    }

    @Test
    void aUrlInTheSettingsGetsItsOwnSecretAndNeitherTheTokenNorTheMcpServers() throws Exception {
        reins.env.put("FAR_KEY", TOKEN);
        Files.writeString(Files.createDirectories(reins.folder.resolve("home")).resolve("config.json"), """
                {"agents": {"far": {"url": "%s", "headers": {"Authorization": "Bearer ${env:FAR_KEY}"}},
                            "bare": {"url": "%s"}},
                 "mcp_servers": [{"name": "private-notes", "command": "sh"}]}""".formatted(
                        url.replace("ws:", "http:"), url));
        assertThat(reins.run("run", "--offline", "--agent", "far", "--trace", "trace", "hello")
                        .exit())
                .isZero();
        assertThat(reins.read("trace")).contains("session/new").doesNotContain("private-notes", TOKEN);
        assertThat(reins.run("run", "--offline", "--continue", "hello").exit()).isZero();
        assertThat(reins.run("run", "--offline", "--agent", "bare", "hello").err())
                .contains("none was sent");
        assertThat(reins.run("agents", "--offline", "--json").json().items())
                .anyMatch(agent -> agent.get("id").string("").equals("bare")
                        && agent.get("url").string("").equals(url));
    }

    @Test
    void connectAnswersAScriptThatHasAlreadyClosedItsEnd() throws Exception {
        reins.stdin = """
                {"jsonrpc":"2.0","id":"a","method":"initialize","params":{"protocolVersion":1}}
                """.getBytes(UTF_8);
        Reins.Result result = reins.run("connect", "--offline", url, "--room", "editors");
        assertThat(result.exit()).isZero();
        assertThat(result.json().at("result", "protocolVersion").integer()).isEqualTo(1);
    }
}
