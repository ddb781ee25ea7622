package dev.reins.diagnostics.probe;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.reins.client.json.Json;
import dev.reins.client.transport.AgentCommand;
import dev.reins.client.transport.Transport;
import dev.reins.diagnostics.frames.FrameCapture;
import dev.reins.diagnostics.frames.RecordedFrame;
import dev.reins.store.masking.Masker;
import dev.reins.testkit.Peer;
import dev.reins.testkit.ScriptedAgent;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProbeTest {
    private final List<RecordedFrame> frames = new CopyOnWriteArrayList<>();
    private AgentProbe probe;

    @AfterEach
    void close() {
        probe.close();
    }

    private void start(Transport agent, int protocol, boolean inRoom) {
        AgentProbe.ProbeOptions setup =
                new AgentProbe.ProbeOptions(agent, protocol, "/work", inRoom, "1", Clock.systemUTC());
        probe = new AgentProbe(setup, new FrameCapture(new Masker(Map.of()), frames::add), () -> {});
        probe.start();
    }

    private static void until(Callable<Boolean> holds) {
        await().pollInterval(Duration.ofMillis(5))
                .atMost(Duration.ofSeconds(30))
                .until(holds);
    }

    private void untilSeen(String text) {
        until(() -> frames.stream().anyMatch(frame -> frame.text().contains(text)));
    }

    private List<String> notices() {
        return frames.stream()
                .filter(frame -> frame.kind() == RecordedFrame.RecordKind.EVENT)
                .map(RecordedFrame::summary)
                .toList();
    }

    private List<String> answers() {
        return frames.stream()
                .filter(frame -> frame.from() == RecordedFrame.FrameSender.CLIENT && frame.request() > 0)
                .map(frame -> frame.id() + " " + frame.summary())
                .toList();
    }

    private static void ask(Peer peer, Object id) {
        Json options =
                Json.array(Json.object("optionId", "y", "name", "Yes"), Json.object("optionId", "n", "name", "No"));
        peer.ask(
                id,
                "session/request_permission",
                Json.object("toolCall", Json.object("kind", "execute", "title", "tool " + id), "options", options));
    }

    private static Json chose(String option) {
        return Json.object("outcome", Json.object("outcome", "selected", "optionId", option));
    }

    private WaitingRequest front() {
        return requireNonNull(probe.status().front());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void anEarlyPromptWaitsForTheSessionAndItsTurnIsBusyUntilItEnds(int protocol) {
        ScriptedAgent agent = ScriptedAgent.playing(peer -> {
            peer.open();
            peer.say("working");
            peer.expect("session/cancel");
            peer.end("cancelled");
        });
        start(agent, protocol, false);
        ProbeCommands.carryOut("/review this", probe);
        untilSeen("working");
        assertThat(probe.status().awaited()).isEqualTo("session/prompt");

        ProbeCommands.carryOut("/cancel", probe);
        until(() -> !probe.status().isBusy());
        assertThat(agent.received().get(0).at("params", "protocolVersion")).isEqualTo(Json.of(protocol));
        assertThat(agent.received().get(2).at("params", "sessionId").string())
                .isEqualTo(probe.status().session());
        assertThat(agent.received().get(2).toString()).contains("/review this");
    }

    @Test
    void requestsForPermissionQueueAndACancelAnswersTheRest() {
        start(
                ScriptedAgent.playing(peer -> {
                    peer.open();
                    List.of(7, "7", 9, 10).forEach(id -> ask(peer, id));
                }),
                1,
                false);
        probe.connection().prompt("go");
        until(() -> probe.status().waiting() == 4);

        WaitingRequest first = front();
        assertThat(first.name() + " " + first.subject()).isEqualTo("permission #1 (id=7) execute · tool 7");
        probe.connection().choose(first, first.options().get(1));
        probe.connection().choose(first, first.options().get(0));
        probe.connection().refuse(front());
        probe.connection().cancel();

        assertThat(answers()).containsExactly("7 selected · n", "\"7\" cancelled", "9 cancelled", "10 cancelled");
    }

    @ParameterizedTest
    @ValueSource(strings = {"amux/", "rooms/"})
    void aRoomsNoticesDismissRequestsAndNothingIsRefusedThere(String prefix) {
        start(
                ScriptedAgent.playing(peer -> {
                    peer.notify(prefix + "peer_joined", Json.object("peerId", "b", "peerName", "Bob"));
                    peer.open();
                    List.of(1, 2, 3, 4, 5, 5).forEach(id -> ask(peer, id));
                    peer.ask(6, "_vendor/ask", Json.object());
                    peer.ask(7, "fs/read_text_file", Json.object());
                    peer.replyTo(1);
                    String resolved = prefix + "agent_request_resolved";
                    peer.notify(resolved, Json.object("requestId", 3, "resolvedBy", "b", "result", chose("y")));
                    peer.notify(resolved, Json.object("requestId", 1, "resolvedBy", "c", "result", chose("n")));
                    peer.notify("$/cancel_request", Json.object("requestId", 2));
                    peer.notify(resolved, Json.object("requestId", 2, "resolvedBy", "agent:cancelled"));
                    peer.notify(resolved, Json.object("requestId", 4, "resolvedBy", "mux:turn-ended"));
                    peer.end();
                }),
                1,
                false);
        probe.connection().prompt("go");
        untilSeen("fs/read_text_file");
        probe.connection().choose(front(), front().options().getFirst());
        until(() -> !probe.status().isBusy());

        assertThat(notices())
                .containsExactly(
                        "permission #3 (id=3) resolved by Bob (b): Yes",
                        "permission #1 (id=1) resolved by c: No; your answer came too late",
                        "permission #2 (id=2) withdrawn by the agent",
                        "permission #4 (id=4) expired (no reply before turn ended)");
        assertThat(probe.status().waiting()).isOne();
        assertThat(front().number()).isEqualTo(5);
        assertThat(answers()).containsExactly("1 selected · y");
    }

    @Test
    void outsideARoomEveryRequestIsAnsweredOrShown() {
        start(
                ScriptedAgent.playing(peer -> {
                    peer.open();
                    peer.ask(1, "_vendor/ask", Json.object());
                    ask(peer, 2);
                    peer.notify("$/cancel_request", Json.object("requestId", 2));
                    peer.ask(3, "fs/read_text_file", Json.object("path", "/a"));
                }),
                1,
                false);
        probe.connection().prompt("go");
        until(() -> String.valueOf(probe.status().front()).contains("fs/read_text_file · /a"));
        ProbeCommands.carryOut("{\"jsonrpc\":\"2.0\",\n  \"id\":3,\"result\":{\"content\":\"a b\"}}", probe);

        assertThat(answers())
                .containsExactly("1 -32601 · Method not found", "2 -32800 · Request cancelled", "3 content=\"a b\"");
        assertThat(probe.status().front()).isNull();
    }

    @Test
    void aHandWrittenFrameGoesAsItIsAndItsIdIsNotUsedAgainWhileItIsOpen() {
        start(
                ScriptedAgent.playing(peer -> {
                    peer.initialize();
                    peer.newSession();
                    // An answer would close the request, and free its id.
                    peer.untilClosed(_ -> {});
                }),
                1,
                false);
        until(() -> !probe.status().session().isEmpty());
        String frame = "{\"id\": 3, \"jsonrpc\":\"2.0\",\"method\":\"a\",\"method\":\"\\u0062\"}";
        ProbeCommands.carryOut(frame, probe);
        ProbeCommands.carryOut("/call session/set_mode {\"modeId\":\"plan\"}", probe);

        assertThatThrownBy(() -> ProbeCommands.carryOut("{oops", probe)).hasMessageContaining("/raw");
        assertThat(frames.get(4).text()).isEqualTo(frame);
        assertThat(frames.get(5))
                .extracting(RecordedFrame::id, RecordedFrame::session)
                .containsExactly("4", probe.status().session());
    }

    @Test
    void anAgentThatEndsTakesItsRequestsAlongAndCanBeStartedWithoutAHandshake() {
        ScriptedAgent agent = ScriptedAgent.playing(
                peer -> {
                    peer.open();
                    ask(peer, 1);
                    peer.hangUp();
                },
                peer -> peer.answer(peer.next(), Json.object("first", true)));
        start(agent, 1, false);
        probe.connection().prompt("go");
        until(() -> probe.status().phase() == ProbeStatus.ProbePhase.ENDED);
        assertThat(probe.status().front()).isNull();
        assertThatThrownBy(() -> probe.connection().prompt("more")).hasMessageContaining("/restart");

        ProbeCommands.carryOut("/restart bare", probe);
        until(() -> probe.status().phase() == ProbeStatus.ProbePhase.OPEN);
        ProbeCommands.carryOut("/call _mine", probe);
        untilSeen("first");
        assertThat(frames.getLast().method()).isEqualTo("_mine");
    }

    @Test
    void anAgentThatCannotStartIsAFailureAndItsPromptIsAccountedFor() {
        AgentProbe.ProbeOptions setup =
                new AgentProbe.ProbeOptions(AgentCommand.of("no-such-agent"), 1, "/", false, "1", Clock.systemUTC());
        probe = new AgentProbe(setup, new FrameCapture(new Masker(Map.of()), frames::add), () -> {});
        probe.connection().prompt("early");
        probe.start();
        until(() -> probe.status().phase() == ProbeStatus.ProbePhase.ENDED);

        assertThat(requireNonNull(probe.status().failure()).message()).contains("no-such-agent");
        assertThat(notices()).endsWith("Not sent: early");
    }
}
