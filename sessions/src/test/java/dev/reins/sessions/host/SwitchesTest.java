package dev.reins.sessions.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.sessions.SessionFixture;
import dev.reins.sessions.plan.AgentRef;
import dev.reins.sessions.plan.CopyMode;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionRef;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.remote.RemoteOptions;
import dev.reins.testkit.ScriptedAgent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SwitchesTest {
    @Test
    void whatIsSwitchedOffIsNeitherOfferedNorServed(@TempDir Path home) throws IOException {
        Files.writeString(home.resolve("config.json"), "{\"serve\": {\"write_files\": false, \"terminals\": false}}");
        SessionFixture fixture = new SessionFixture(home);
        String file = home.resolve("config.json").toString();
        ScriptedAgent agent = ScriptedAgent.playing(peer -> {
            Json offered = peer.initialize().at("params", "clientCapabilities");
            assertThat(offered.get("fs")).isEqualTo(Json.object("readTextFile", true, "writeTextFile", false));
            assertThat(offered.get("terminal")).isEqualTo(Json.of(false));
            peer.newSession();
            peer.awaitPrompt();
            assertThat(peer.result("fs/read_text_file", Json.object("path", file))
                            .get("content")
                            .string())
                    .contains("serve");
            for (String method : List.of("fs/write_text_file", "terminal/create")) {
                assertThat(peer.call(method, Json.object("path", file, "content", "", "command", "true"))
                                .at("error", "code")
                                .integer())
                        .isEqualTo(-32601);
            }
            peer.end();
        });
        SessionRequest request = new SessionRequest(
                new AgentRef.Resolved(AgentIdentity.named("test"), agent),
                new SessionRef.Fresh(),
                CopyMode.NO,
                null,
                null,
                home,
                List.of(),
                Map.of(),
                "all",
                null,
                true,
                RemoteOptions.DEFAULT);

        fixture.turn(new Planner(fixture.workbench).plan(request), "go");
        assertThat(Path.of(file)).isNotEmptyFile();
    }
}
