package dev.reins.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.reins.client.json.Json;
import dev.reins.store.input.UsageException;
import dev.reins.testkit.Peer;
import dev.reins.testkit.ScriptedAgent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HubPolicyTest {
    private static final Json OFFER = Json.object("protocolVersion", 1);

    private HubFixture fixture;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        fixture = new HubFixture(folder);
    }

    @AfterEach
    void stop() {
        fixture.close();
    }

    private static void idle(Peer peer) {
        peer.initialize();
        peer.newSession();
        peer.linger();
    }

    @Test
    void underBrokenSettingsTheHubRunsAndStartsNoAgentUntilTheyAreMended() throws IOException {
        fixture.configure("{\"permissions\": {\"deny\": [\n");
        ScriptedAgent agent = fixture.serve(HubPolicyTest::idle);
        assertThat(fixture.log).singleElement().asString().contains("config.json", "The hub runs");
        for (TestPeer peer : new TestPeer[] {fixture.socket(""), fixture.attach("a")}) {
            assertThat(peer.call("initialize", OFFER).at("error", "message").string())
                    .contains("config.json");
        }
        assertThat(agent.received()).isEmpty();

        fixture.configure(Json.object("additional_directories", Json.array(fixture.outside.toString()))
                .toString());
        assertThat(fixture.socket("").open(fixture.outside)).isEqualTo(Json.object("sessionId", "s1"));
    }

    @Test
    void aFaultyFlagStopsTheHubWhateverTheSettings() throws IOException {
        fixture.configure("{");
        Files.delete(fixture.further);
        assertThatThrownBy(() -> fixture.serve(HubPolicyTest::idle))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(fixture.further + " does not exist");
    }

    @Test
    void theOwnerIsToldOnceThatAPrivateConnectionIsOutsideThePolicy() {
        fixture.approve = "none";
        fixture.serve(HubPolicyTest::idle, HubPolicyTest::idle);
        fixture.socket("").open(fixture.workspace);
        fixture.socket("").open(fixture.workspace);
        assertThat(fixture.log)
                .filteredOn(line -> line.contains("--rooms-only"))
                .hasSize(1);
    }

    @Test
    void withRoomsOnlyEverySessionIsSaved() {
        fixture.roomsOnly = true;
        ScriptedAgent agent = fixture.serve(HubPolicyTest::idle);
        assertThat(fixture.socket("").closed.join()).isEqualTo(4400);
        assertThat(agent.received()).isEmpty();
        fixture.join("a");
        await().until(() -> fixture.workbench.history().list().size() == 1);
    }
}
