package dev.reins.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reins.client.json.Json;
import dev.reins.client.transport.AgentCommand;
import dev.reins.sessions.host.Face;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.testkit.ScriptedAgent;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Joining, the shared handshake, ids, and a room's life. */
class RoomTest {
    private HubFixture fixture;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        fixture = new HubFixture(folder);
    }

    @AfterEach
    void stop() {
        fixture.close();
    }

    private static void idle(dev.reins.testkit.Peer agent) {
        agent.initialize();
        agent.newSession();
        agent.linger();
    }

    @Test
    void aBadAddressOrATakenIdIsRefusedAfterTheUpgrade() {
        fixture.serve();
        for (String query : List.of(
                "&room=r",
                "&room=&peer_id=a",
                "&room=a/b&peer_id=a",
                "&room=" + "r".repeat(129) + "&peer_id=a",
                "&room=r&session=r&peer_id=a",
                "&room=r&peer_id=a&replay=all",
                "&room=r&peer_id=mux:turn-ended")) {
            assertThat(fixture.socket(query).closed.join()).as(query).isEqualTo(4400);
        }
        SocketPeer first = fixture.socket("&session=r&peer_id=a");
        first.amux("session_context");
        assertThat(fixture.attach("a").closed.join()).isEqualTo(4409);
        first.close();
        assertThat(fixture.attach("a").amux("session_context"))
                .isEqualTo(Json.object("cwd", fixture.workspace.toString(), "sessionId", "r", "roomId", "r"));
    }

    @Test
    void peersThatJoinTogetherShareOneAgentAndOneSession() {
        CompletableFuture<Void> asked = new CompletableFuture<>();
        ScriptedAgent agent = fixture.serve(peer -> {
            peer.initialize();
            Json request = peer.expect("session/new");
            asked.join();
            peer.session("s1").update("available_commands_update", Json.object("availableCommands", List.of()));
            peer.answer(request, Json.object("sessionId", "s1"));
            peer.linger();
        });
        List<SocketPeer> peers = List.of(fixture.attach("a"), fixture.socket("&room=r&peer_id=b&peer_name=Bo&role=x"));
        for (SocketPeer peer : peers) {
            peer.initialize();
            peer.ask("session/new", TestPeer.in(fixture.workspace));
            peer.call("amux/none", Json.object());
        }
        asked.complete(null);
        for (SocketPeer peer : peers) {
            assertThat(peer.replyTo(2).get("result")).isEqualTo(Json.object("sessionId", "s1"));
            assertThat(peer.methods()).containsOnlyOnce("session/update", "amux/peer_joined");
        }
        assertThat(peers.getFirst().amux("peer_joined").get("peerName").string())
                .isEqualTo("Bo");
        assertThat(agent.received()).hasSize(2);
        assertThat(fixture.workbench.history().list()).hasSize(1);

        peers.getLast().close();
        assertThat(peers.getFirst().amux("peer_left").get("peerId").string()).isEqualTo("b");
    }

    @Test
    void aRefusalIsPassedOnAndNotKept() {
        fixture.serve(peer -> {
            peer.initialize();
            peer.fail(peer.expect("session/new"), -32000, "Sign in");
            peer.answer(peer.expect("authenticate"), Json.object());
            peer.newSession();
            peer.linger();
        });
        SocketPeer peer = fixture.attach("a");
        peer.initialize();
        assertThat(peer.call("session/new", TestPeer.in(fixture.workspace)).get("error"))
                .isEqualTo(Json.object("code", -32000, "message", "Sign in"));
        peer.result("authenticate", Json.object("methodId", "key"));
        assertThat(peer.result("session/new", TestPeer.in(fixture.workspace))
                        .get("sessionId")
                        .string())
                .isEqualTo("s1");
    }

    @Test
    void aResponseGoesToTheConnectionThatAskedUnderItsOwnId() {
        fixture.serve(peer -> {
            peer.initialize();
            peer.newSession();
            List<Json> calls = new ArrayList<>();
            for (int i = 0; i < 3; i++) {
                calls.add(peer.expect("_echo"));
                peer.notify("_got", Json.object());
            }
            calls.forEach(call -> peer.answer(call, call.get("params")));
            Json slow = peer.expect("_slow");
            assertThat(peer.expect("$/cancel_request").at("params", "requestId"))
                    .isEqualTo(slow.get("id"));
            peer.notify("_cancelled", Json.object());
            peer.linger();
        });
        SocketPeer b = fixture.join("b");
        try (SocketPeer earlier = fixture.join("a")) {
            earlier.ask("_echo", Json.object("from", "earlier"));
            earlier.expect("_got");
        }
        SocketPeer a = fixture.join("a");
        int id = a.ask("_echo", Json.object("from", "a"));
        assertThat(b.ask("_echo", Json.object("from", "b", "sessionId", "s1"))).isEqualTo(id);
        assertThat(a.replyTo(id).at("result", "from").string()).isEqualTo("a");
        assertThat(b.replyTo(id).at("result", "from").string()).isEqualTo("b");

        int slow = a.ask("_slow", Json.object());
        a.tell("$/cancel_request", Json.object("requestId", slow));
        assertThat(a.replyTo(slow).at("error", "code").integer()).isEqualTo(-32800);
        a.expect("_cancelled");
    }

    @Test
    void aChangeOfModeReachesEverybodyAndALateJoiner() {
        Json modes = Json.object("currentModeId", "ask", "availableModes", List.of());
        fixture.serve(peer -> {
            peer.initialize();
            peer.newSession(Json.object("modes", modes));
            peer.answer(peer.expect("session/set_mode"), Json.object());
            peer.linger();
        });
        SocketPeer a = fixture.join("a");
        SocketPeer b = fixture.join("b");
        a.result("session/set_mode", Json.object("sessionId", "s1", "modeId", "plan"));
        assertThat(b.expect("session/update")
                        .at("params", "update", "currentModeId")
                        .string())
                .isEqualTo("plan");
        assertThat(fixture.attach("c").open(fixture.workspace).get("modes"))
                .isEqualTo(modes.with("currentModeId", "plan"));
    }

    @Test
    void aSessionWhoseModeIsRefusedDoesNotOpenAndGetsNoPrompt() {
        Json modes = Json.object(
                "currentModeId",
                "code",
                "availableModes",
                List.of(Json.object("id", "code", "name", "Code"), Json.object("id", "plan", "name", "Plan")));
        fixture.options = Map.of("mode", "plan");
        ScriptedAgent agent = fixture.serve(peer -> {
            peer.initialize();
            peer.newSession(Json.object("modes", modes));
            peer.fail(peer.expect("session/set_mode"), -32603, "Planning is turned off");
            peer.linger();
        });
        SocketPeer peer = fixture.attach("a");
        peer.initialize();
        assertThat(peer.call("session/new", TestPeer.in(fixture.workspace))
                        .at("error", "message")
                        .string())
                .contains("Planning is turned off");
        for (String method : List.of("session/prompt", "amux/queue_prompt", "amux/steer_active_turn")) {
            assertThat(peer.call(method, TestPeer.promptOf("Go"))
                            .at("error", "message")
                            .string())
                    .as(method)
                    .contains("no session yet");
        }
        assertThat(fixture.log)
                .anyMatch(line -> line.contains("was not opened") && line.contains("Planning is turned off"));
        fixture.window()
                .view(view -> view.at("sidebar", "rows").isObject()
                        && view.at("sidebar", "rows").fields().values().stream()
                                .noneMatch(row -> row.get("live").isTrue()));
        assertThat(agent.received()).noneMatch(message -> message.get("method").equals(Json.of("session/prompt")));
    }

    @Test
    void onePeerCannotEndOrSwapTheSessionOfTheOthers() {
        ScriptedAgent agent = fixture.serve(RoomTest::idle);
        SocketPeer peer = fixture.join("a");
        Json load = TestPeer.in(fixture.workspace);
        peer.result("session/close", Json.object("sessionId", "s1"));
        peer.result("session/load", load.with("sessionId", "s1"));
        assertThat(peer.errorCode("session/load", load.with("sessionId", "s2"))).isEqualTo(-32602);
        assertThat(peer.errorCode("session/archive", Json.object("sessionId", "s2")))
                .isEqualTo(-32602);
        assertThat(peer.errorCode("session/delete", Json.object("sessionId", "s1")))
                .isEqualTo(-32601);
        assertThat(peer.result("session/new", load).get("sessionId").string()).isEqualTo("s1");
        assertThat(agent.received()).hasSize(2);
    }

    @Test
    void theGuardHoldsInARoom() {
        ScriptedAgent agent = fixture.serve(peer -> {
            peer.initialize(
                    Json.object("agentCapabilities", Json.object("mcpCapabilities", Json.object("http", true))));
            peer.newSession();
            peer.linger();
        });
        SocketPeer peer = fixture.attach("a");
        Json web = Json.object("type", "http", "name", "web", "url", "https://example.com", "headers", List.of());
        Json outside = TestPeer.in(fixture.outside);
        assertThat(peer.errorCode(
                        "session/new", outside.with("mcpServers", List.of(Json.object("name", "sh", "command", "sh")))))
                .isEqualTo(-32602);
        Json result = peer.result("session/new", outside.with("mcpServers", List.of(web)));
        assertThat(result.at("_meta", "reins", "cwd").string()).isEqualTo(fixture.workspace.toString());
        assertThat(agent.received().getLast().get("params"))
                .isEqualTo(TestPeer.in(fixture.workspace).with("mcpServers", List.of(web)));
    }

    @Test
    void aTurnOutlastsItsPeersAndTheSessionOutlastsItsRoom() {
        Json loads = Json.object("agentCapabilities", Json.object("loadSession", true));
        CompletableFuture<Void> mayEnd = new CompletableFuture<>();
        fixture.ttl = Duration.ofMillis(20);
        fixture.serve(
                peer -> {
                    peer.initialize(loads);
                    peer.newSession();
                    peer.awaitPrompt();
                    mayEnd.join();
                    peer.say("unheard");
                    peer.end();
                    peer.linger();
                },
                peer -> {
                    peer.initialize(loads);
                    Json load = peer.expect("session/load");
                    peer.session("s1").say("unheard");
                    peer.answer(load, Json.object());
                    peer.awaitPrompt();
                    peer.end();
                    peer.linger();
                });
        try (SocketPeer a = fixture.join("a")) {
            a.prompt("go");
            a.amux("turn_started");
        }
        await().during(Duration.ofMillis(200)).until(() -> !fixture.log.contains("The room r has closed."));
        mayEnd.complete(null);
        await().until(() -> fixture.log.contains("The room r has closed."));

        SocketPeer b = fixture.attach("b");
        b.initialize();
        b.result("session/load", TestPeer.in(fixture.workspace).with("sessionId", "s1"));
        assertThat(b.amux("turn_complete").get("stopReason").string()).isEqualTo("end_turn");
        b.replyTo(b.prompt("again"));
        assertThat(b.amux("turn_complete").get("amuxTurnId").string()).isEqualTo("at-2");
        assertThat(b.chunks()).containsExactly("unheard");
        assertThat(b.methods()).doesNotContain("amux/peer_joined", "amux/peer_left");
        assertThat(fixture.attach("c").open(fixture.workspace).get("sessionId").string())
                .isEqualTo("s1");
        assertThat(fixture.workbench.history().list()).hasSize(1);
    }

    @Test
    void theQueueOfAnEarlierHubIsNotReplayed() {
        Json loads = Json.object("agentCapabilities", Json.object("loadSession", true));
        fixture.serve(peer -> {
            peer.initialize(loads);
            peer.newSession();
            peer.awaitPrompt();
            peer.say("cut off");
            peer.linger();
        });
        SocketPeer a = fixture.join("a");
        a.prompt("go");
        a.expect("session/update");
        a.result("amux/queue_prompt", Json.object("text", "old"));
        fixture.hub.close();

        fixture.serve(peer -> {
            peer.initialize(loads);
            peer.answer(peer.expect("session/load"), Json.object());
            peer.awaitPrompt();
            peer.end();
            peer.linger();
        });
        SocketPeer b = fixture.attach("b");
        b.initialize();
        b.result("session/load", TestPeer.in(fixture.workspace).with("sessionId", "s1"));
        assertThat(b.chunks()).containsExactly("cut off");
        assertThat(b.methods()).containsOnlyOnce("amux/turn_started", "amux/turn_complete");
        b.result("amux/queue_prompt", Json.object("text", "new"));
        b.amux("queue_item_completed");
        assertThat(b.amux("queue_item_added").get("text").string()).isEqualTo("new");
        assertThat(fixture.join("c").amux("queue_item_added").get("text").string())
                .isEqualTo("new");
    }

    @Test
    void aSessionThatWasSavedOutsideTheRootsIsNotAPeersToLoad() {
        ScriptedAgent agent = fixture.serve(RoomTest::idle, RoomTest::idle);
        SessionPlan elsewhere = new Planner(fixture.workbench).plan(fixture.request.withCwd(fixture.outside));
        try (SessionHost sessions = new SessionHost(fixture.workbench, Face.HEADLESS, builder -> builder)) {
            sessions.add(elsewhere).openNow();
        }
        Json reply = fixture.attach("a")
                .call("session/load", TestPeer.in(fixture.workspace).with("sessionId", "s1"));
        assertThat(reply.at("error", "message").string()).contains("not the hub's");
        assertThat(agent.received().getLast().get("method").string()).isEqualTo("initialize");
    }

    @Test
    void anAgentThatDiesEndsTheTurnAndTheRoom() {
        fixture.serve(
                peer -> {
                    peer.open();
                    peer.hangUp();
                },
                RoomTest::idle);
        SocketPeer a = fixture.join("a");
        SocketPeer b = fixture.join("b");
        assertThat(a.replyTo(a.prompt("go")).get("error").isObject()).isTrue();
        assertThat(b.amux("turn_complete").get("stopReason")).isEqualTo(Json.NULL);
        assertThat(List.of(a.closed.join(), b.closed.join())).containsOnly(1011);
        assertThat(fixture.join("a").methods()).doesNotContain("amux/turn_started");
    }

    @Test
    void anAgentThatCannotStartIsNamed() {
        fixture.serve(AgentCommand.of(List.of("no-such-agent-program")));
        SocketPeer peer = fixture.attach("a");
        assertThat(peer.call("initialize", Json.object()).at("error", "message").string())
                .contains("no-such-agent-program");
        assertThat(peer.closed.join()).isEqualTo(1011);
    }

    @Test
    void aRoomCanBeJoinedOverHttp() {
        fixture.serve(peer -> {
            peer.open();
            peer.say("hi");
            peer.end();
            peer.linger();
        });
        SocketPeer other = fixture.join("a");
        try (HttpPeer peer = new HttpPeer(fixture.http, URI.create(fixture.hub.httpUri() + "?room=r&peer_id=h"))) {
            peer.open(fixture.workspace);
            peer.replyTo(peer.prompt("go"));
            assertThat(peer.methods()).endsWith("amux/turn_started", "session/update", "amux/turn_complete", "reply");
        }
        assertThat(other.amux("peer_left").get("peerId").string()).isEqualTo("h");
    }
}
