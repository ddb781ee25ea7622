package dev.reins.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reins.client.json.Json;
import dev.reins.server.transport.PeerTimeouts;
import dev.reins.testkit.ScriptedAgent;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoomTurnsTest {
    private HubFixture fixture;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        fixture = new HubFixture(folder);
    }

    @AfterEach
    void stop() {
        fixture.close();
    }

    private static Json text(String text) {
        return Json.object("text", text);
    }

    private static String words(Json blocks) {
        return String.join(
                "",
                blocks.items().stream().map(block -> block.get("text").string()).toList());
    }

    /** Says each prompt back. It waits for a cancel in one that ends with "wait", and fails one that ends with "fail". */
    private ScriptedAgent serveEcho(int turns) {
        return fixture.serve(agent -> {
            agent.initialize();
            agent.newSession();
            for (int i = 0; i < turns; i++) {
                String prompt = words(agent.awaitPrompt().at("params", "prompt"));
                agent.say(prompt);
                if (prompt.endsWith("wait")) {
                    agent.expect("session/cancel");
                    agent.end("cancelled");
                } else if (prompt.endsWith("fail")) {
                    agent.endWithError(-32000, "Sign in", Json.ABSENT);
                } else {
                    agent.end();
                }
            }
            agent.linger();
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aTurnHasItsBookendsAndASecondPromptIsTurnedAway(int protocol) {
        fixture.protocol = protocol;
        serveEcho(2);
        SocketPeer a = fixture.join("a");
        SocketPeer b = fixture.join("b");
        int prompt = a.prompt("wait");
        assertThat(b.amux("turn_started"))
                .isEqualTo(Json.object("peerId", "a", "amuxTurnId", "at-1", "sessionId", "r", "roomId", "r")
                        .with("content", TestPeer.promptOf("wait").get("prompt")));
        await().until(() -> b.chunks().contains("wait"));
        assertThat(b.replyTo(b.prompt("me too")).at("error", "code").integer()).isEqualTo(-32001);
        assertThat(a.amux("session_busy").get("heldBy").string()).isEqualTo("a");
        assertThat(a.methods()).doesNotContain("amux/turn_complete");

        b.tell("session/cancel", Json.object("sessionId", "s1"));
        assertThat(b.amux("turn_complete").get("stopReason").string()).isEqualTo("cancelled");
        Json result = a.replyTo(prompt).get("result");
        if (protocol == 1) {
            assertThat(result.get("stopReason").string()).isEqualTo("cancelled");
            assertThat(a.methods()).endsWith("amux/turn_complete", "reply");
        } else {
            assertThat(result.get("messageId").isString()).isTrue();
        }
        b.prompt("now me");
        assertThat(b.amux("turn_complete").get("amuxTurnId").string()).isEqualTo("at-2");
        assertThat(b.methods()).doesNotContain("amux/turn_cancelled");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void theQueueKeepsRunningAfterACancelAFailureAndItsOwnersLeaving(int protocol) {
        fixture.protocol = protocol;
        serveEcho(6);
        SocketPeer a = fixture.join("a");
        assertThat(a.result("amux/queue_prompt", text("wait")).get("status").string())
                .isEqualTo("submitted");
        await().until(() -> a.chunks().contains("wait"));
        try (SocketPeer b = fixture.join("b")) {
            for (String words : List.of("fail", "2", "3", "3", "dropped", "4")) {
                assertThat(b.result("amux/queue_prompt", text(words))
                                .get("status")
                                .string())
                        .isEqualTo("queued");
            }
            assertThat(b.errorCode("amux/queue_prompt", text("7"))).isEqualTo(-32003);
        }
        assertThat(a.amux("queue_item_orphaned").get("queueItemId").string()).isEqualTo("q-2");
        a.result("amux/unqueue_prompt", Json.object("queueItemId", "q-6"));
        assertThat(a.errorCode("amux/unqueue_prompt", Json.object("queueItemId", "q-6")))
                .isEqualTo(-32004);
        assertThat(a.errorCode("amux/queue_prompt", text(" "))).isEqualTo(-32602);
        assertThat(a.errorCode("amux/queue_prompt", text("x").with("sessionId", "s9")))
                .isEqualTo(-32602);
        assertThat(a.result("amux/cancel_active_turn", Json.object())
                        .get("amuxTurnId")
                        .string())
                .isEqualTo("at-1");

        assertThat(Stream.generate(() -> a.amux("queue_item_completed")).limit(6))
                .map(done -> done.get("queueItemId").string() + " "
                        + done.get("stopReason").string())
                .containsExactly(
                        "q-1 cancelled", "q-2 null", "q-3 end_turn", "q-4 end_turn", "q-5 end_turn", "q-7 end_turn");
        assertThat(a.chunks()).containsExactly("wait", "fail", "2", "3", "3", "4");
        assertThat(a.errorCode("amux/cancel_active_turn", Json.object())).isEqualTo(-32002);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aSteerCancelsTheTurnAndGoesAheadOfTheQueueWithBothTexts(int protocol) {
        fixture.protocol = protocol;
        serveEcho(3);
        SocketPeer a = fixture.join("a");
        SocketPeer b = fixture.join("b");
        assertThat(a.result("amux/steer_active_turn", text("wait"))
                        .get("amuxTurnId")
                        .string())
                .isEqualTo("at-1");
        await().until(() -> b.chunks().contains("wait"));
        a.result("amux/queue_prompt", text("later"));
        assertThat(b.result("amux/steer_active_turn", TestPeer.promptOf("in blue")))
                .isEqualTo(Json.object("accepted", true, "mode", "hard", "supersedesTurnId", "at-1"));

        a.amux("queue_item_completed");
        assertThat(a.amux("turn_cancelled").get("reason").string()).isEqualTo("hard_steer");
        a.amux("turn_started");
        Json steered = a.amux("turn_started");
        assertThat(steered.get("peerId").string()).isEqualTo("b");
        assertThat(steered.get("supersedesTurnId").string()).isEqualTo("at-1");
        assertThat(a.chunks()).hasSize(3).endsWith("later");
        assertThat(a.chunks().get(1)).startsWith("wait").endsWith("in blue");
    }

    @Test
    void aCancelRightBehindItsPromptAlwaysEndsIt() {
        fixture.serve(agent -> {
            agent.initialize();
            agent.newSession();
            Json[] prompt = {null};
            agent.untilClosed(message -> {
                if (message.get("id").hasValue()) {
                    prompt[0] = message;
                } else {
                    agent.answer(prompt[0], Json.object("stopReason", "cancelled"));
                }
            });
        });
        SocketPeer peer = fixture.join("a");
        for (int i = 0; i < 20; i++) {
            int prompt = peer.prompt("go");
            peer.tell("session/cancel", Json.object("sessionId", "s1"));
            assertThat(peer.replyTo(prompt).get("result")).isEqualTo(Json.object("stopReason", "cancelled"));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void whoeverJoinsInAFloodHearsWhatTheFirstPeerHeardOnceAndInOrder(int protocol) {
        fixture.protocol = protocol;
        Semaphore steps = new Semaphore(0);
        fixture.serve(agent -> {
            agent.open();
            agent.end();
            agent.awaitPrompt();
            agent.update("subagent_update", Json.object("sessionId", "child", "title", "Scout"));
            for (int i = 0; i < 1500; i++) {
                steps.acquireUninterruptibly();
                agent.session(i % 100 == 0 ? "child" : "s1").say("" + i);
            }
            agent.end();
            agent.linger();
        });
        List<SocketPeer> peers = new ArrayList<>(List.of(fixture.join("first")));
        peers.getFirst().prompt("one");
        peers.getFirst().amux("turn_complete");
        peers.getFirst().prompt("two");
        for (int i = 0; i < 3; i++) {
            steps.release(500);
            peers.add(fixture.attach("late" + i));
        }
        peers.forEach(
                peer -> peer.take(message -> message.get("method").string("").equals("amux/turn_complete")
                        && message.at("params", "amuxTurnId").string("").equals("at-2")));

        assertThat(peers.getFirst().chunks().size()).isEqualTo(1500);
        assertThat(peers).map(RoomTurnsTest::story).containsOnly(story(peers.getFirst()));
        assertThat(peers.getLast()
                        .amux("turn_started")
                        .at("_meta", "amux", "replaySeq")
                        .isNumber())
                .isTrue();

        SocketPeer skipping = fixture.socket("&room=r&peer_id=skip&replay=skip");
        skipping.open(fixture.workspace);
        assertThat(story(skipping)).isEmpty();
        assertThat(skipping.methods()).filteredOn("amux/peer_joined"::equals).hasSize(4);
    }

    @Test
    void updatesOfASessionThatTheAgentNamesLateOrNeverReachEachPeerOnce() {
        fixture.serve(agent -> {
            agent.open();
            agent.session("never").say("1");
            agent.session("late").say("2");
            agent.session("s1").update("subagent_update", Json.object("sessionId", "late", "title", "Scout"));
            agent.session("late").say("3");
            agent.session("s1").say("4");
            agent.end();
            agent.linger();
        });
        SocketPeer first = fixture.join("first");
        first.replyTo(first.prompt("go"));
        SocketPeer late = fixture.attach("late");
        assertThat(late.open(fixture.workspace).get("sessionId").string()).isEqualTo("s1");
        assertThat(first.chunks()).containsExactly("1", "2", "3", "4");
        assertThat(story(late)).isEqualTo(story(first));
    }

    @Test
    void anAgentThatSpeaksTheRoomsDialectChangesNothing() {
        fixture.serve(agent -> {
            agent.open();
            agent.notify("amux/peer_joined", Json.object("roomId", "r", "peerId", "nobody"));
            agent.end();
            agent.awaitPrompt();
            agent.end();
            agent.linger();
        });
        SocketPeer peer = fixture.join("a");
        peer.replyTo(peer.prompt("one"));
        peer.replyTo(peer.prompt("two"));
        assertThat(peer.methods()).filteredOn("amux/turn_complete"::equals).hasSize(2);
        assertThat(peer.methods()).doesNotContain("amux/peer_joined");
    }

    private static List<Json> story(SocketPeer peer) {
        return peer.all().stream()
                .filter(message -> message.get("method").string("").matches("session/update|amux/turn_.*"))
                .map(message -> message.get("params").with("_meta", null))
                .toList();
    }

    @Test
    void aChunkThatNothingFollowsIsNotHeldBack() {
        Semaphore heard = new Semaphore(0);
        fixture.serve(agent -> {
            agent.open();
            for (int i = 0; i < 3; i++) {
                agent.say("" + i);
                heard.acquireUninterruptibly();
            }
            agent.linger();
        });
        SocketPeer peer = fixture.join("a");
        peer.prompt("go");
        for (int i = 0; i < 3; i++) {
            peer.expect("session/update");
            heard.release();
        }
        assertThat(peer.chunks()).containsExactly("0", "1", "2");
    }

    @Test
    void aStalledPeerIsDroppedAndTheOthersGoOn() {
        fixture.timeouts = new PeerTimeouts(Duration.ofSeconds(10), Duration.ofSeconds(3));
        String large = "x".repeat(200_000);
        fixture.serve(agent -> {
            agent.open();
            for (int i = 0; i < 60; i++) {
                agent.say(large);
            }
            agent.end();
            agent.linger();
        });
        SocketPeer stalled = fixture.join("stalled");
        stalled.reading = false;
        SocketPeer peer = fixture.join("a");
        peer.replyTo(peer.prompt("go"));
        assertThat(peer.chunks()).hasSize(60);
        assertThat(peer.amux("peer_left").get("peerId").string()).isEqualTo("stalled");
    }
}
