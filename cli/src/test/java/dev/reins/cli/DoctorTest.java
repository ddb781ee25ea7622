package dev.reins.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DoctorTest {
    @TempDir
    Path folder;

    private Reins reins;

    @BeforeEach
    void start() throws IOException {
        reins = new Reins(folder);
        Path bin = Files.createDirectories(folder.resolve("bin"));
        Files.createDirectories(folder.resolve("home"));
        Files.writeString(bin.resolve("node"), "#!/bin/sh\necho v16.20.2\n")
                .toFile()
                .setExecutable(true);
        Files.writeString(bin.resolve("git"), "#!/bin/sh\necho git version 2.43.0\n")
                .toFile()
                .setExecutable(true);
        reins.env.put("PATH", bin.toString());
    }

    private Map<String, Json> findings(String settings, int exit) throws Exception {
        Files.writeString(folder.resolve("home/config.json"), settings);
        Reins.Result result = reins.run("doctor", "--offline", "--json");
        assertThat(result.exit()).as(result.out() + result.err()).isEqualTo(exit);
        Map<String, Json> findings = new HashMap<>();
        for (Json finding : result.json().items()) {
            assertThat(finding.get("remedy").isString())
                    .as(finding.toString())
                    .isEqualTo(!finding.get("status").string().equals("ok"));
            findings.put(finding.get("check").string(), finding);
        }
        return findings;
    }

    @ParameterizedTest
    @CsvSource({
        "true, 0, 0, warning",
        "false, 0, 0, ok",
        "true, 0, 1 ME, ok",
        "false, 1 ME, 0, warning",
        "true, 1 \"other\", 0, ok"
    })
    void aLogoutThatEndsBackgroundSessionsIsAWarning(boolean kills, String only, String excluded, String status)
            throws Exception {
        String answer = "b %s\nas %s\nas %s"
                .formatted(kills, only, excluded)
                .replace("ME", "\"" + System.getProperty("user.name") + "\"");
        Files.writeString(folder.resolve("bin/busctl"), "#!/bin/sh\necho '" + answer + "'\n")
                .toFile()
                .setExecutable(true);

        assertThat(findings("{}", 0).get("Logging out").get("status").string()).isEqualTo(status);
    }

    @Test
    void whatOnlySomeUsersNeedIsAWarning() throws Exception {
        Map<String, Json> findings = findings("{}", 0);

        assertThat(findings.get("git").get("detail").string()).isEqualTo("2.43.0");
        assertThat(findings.get("Node.js").toString()).contains("warning", "too old");
        assertThat(findings.get("uv").toString()).contains("warning", "not on the PATH");
        assertThat(findings.get("Keychain").toString()).contains("warning");
    }

    @Test
    void brokenSettingsAreAFaultAndTheRestIsStillChecked() throws Exception {
        Map<String, Json> findings = findings("{\n\"agents\": 3}", 1);

        assertThat(findings.get("Settings").toString()).contains("fault", "config.json", "agents");
        assertThat(findings).containsKeys("Java", "git");
    }

    @Test
    void eachAgentAndServerIsJudgedByItself() throws Exception {
        List<String> java = Reins.java(Main.class);
        Json demo = Json.object(
                "command",
                java.getFirst(),
                "args",
                Stream.concat(java.stream().skip(1), Stream.of("demo-agent")).toList());
        Json agents = Json.object(
                "good",
                demo,
                "absent",
                Json.object("command", "no-such-agent"),
                "mute",
                Json.object("command", "git"),
                "locked",
                demo.with("env", Json.object("KEY", "${env:NOT_SET}")));
        Json servers = Json.array(Json.object("name", "db", "command", "no-such-server"));
        Map<String, Json> findings = findings(
                Json.object("agents", agents, "mcp_servers", servers, "default_agent", "typo")
                        .toString(),
                1);

        assertThat(findings.get("Agent good").toString()).contains("\"ok\"", "reins-demo");
        assertThat(findings.get("Agent absent").toString()).contains("fault", "no-such-agent");
        assertThat(findings.get("Agent mute").toString()).contains("fault", "--acp");
        assertThat(findings.get("Agent locked").toString()).contains("fault", "NOT_SET");
        assertThat(findings.get("Agent typo").toString()).contains("fault", "reins agents");
        assertThat(findings.get("MCP server db").toString()).contains("fault", "no-such-server");
    }
}
