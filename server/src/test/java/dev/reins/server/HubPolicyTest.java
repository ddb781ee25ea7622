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

    private Bench bench;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        bench = new Bench(folder);
    }

    @AfterEach
    void stop() {
        bench.close();
    }

    private static void idle(Peer peer) {
        peer.initialize();
        peer.newSession();
        peer.linger();
    }

    @Test
    void underBrokenSettingsTheHubRunsAndStartsNoAgentUntilTheyAreMended() throws IOException {
        bench.configure("{\"permissions\": {\"deny\": [\n");
        ScriptedAgent agent = bench.serve(HubPolicyTest::idle);
        assertThat(bench.log).singleElement().asString().contains("config.json", "The hub runs");
        for (TestPeer peer : new TestPeer[] {bench.socket(""), bench.attach("a")}) {
            assertThat(peer.call("initialize", OFFER).at("error", "message").string())
                    .contains("config.json");
        }
        assertThat(agent.received()).isEmpty();

        bench.configure(Json.object("additional_directories", Json.array(bench.outside.toString()))
                .toString());
        assertThat(bench.socket("").open(bench.outside)).isEqualTo(Json.object("sessionId", "s1"));
    }

    @Test
    void aFaultyFlagStopsTheHubWhateverTheSettings() throws IOException {
        bench.configure("{");
        Files.delete(bench.further);
        assertThatThrownBy(() -> bench.serve(HubPolicyTest::idle))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(bench.further + " does not exist");
    }

    @Test
    void theOwnerIsToldOnceThatAPrivateConnectionIsOutsideThePolicy() {
        bench.approve = "none";
        bench.serve(HubPolicyTest::idle, HubPolicyTest::idle);
        bench.socket("").open(bench.workspace);
        bench.socket("").open(bench.workspace);
        assertThat(bench.log).filteredOn(line -> line.contains("--rooms-only")).hasSize(1);
    }

    @Test
    void withRoomsOnlyEverySessionIsSaved() {
        bench.roomsOnly = true;
        ScriptedAgent agent = bench.serve(HubPolicyTest::idle);
        assertThat(bench.socket("").closed.join()).isEqualTo(4400);
        assertThat(agent.received()).isEmpty();
        bench.join("a");
        await().until(() -> bench.workbench.history().list().size() == 1);
    }
}
