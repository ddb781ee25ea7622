package dev.reins.guarantees;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.Policy;
import dev.reins.client.Turn;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Activity;
import dev.reins.client.model.Event;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Noise, framing, pipes, ids, extensions and errors. */
class WireTest extends PipedClient {
    @BothVersions
    void noiseIsRecordedAndNeverAnswered(int version) {
        Turn turn = start(version);
        List<String> noise = List.of(
                "Loading…",
                "{broken",
                "42",
                "null",
                "[]",
                "[1,2]",
                "{}",
                "{\"level\":\"info\",\"method\":\"GET\",\"id\":7}",
                "{\"jsonrpc\":\"2.0\",\"id\":999,\"result\":{}}",
                "{\"jsonrpc\":\"2.0\",\"id\":null,\"error\":{\"code\":-32700,\"message\":\"Parse error\"}}");
        int before = agent.received().size();
        noise.forEach(line -> agent.write(line + "\n"));
        agent.say("still here");

        assertThat(finish(turn).text()).isEqualTo("still here");
        assertThat(journal("s1"))
                .filteredOn(traffic -> traffic.source() == Traffic.Source.NOISE)
                .extracting(Traffic::text)
                .isEqualTo(noise);
        sync();
        assertThat(agent.received()).as("only the reply to the sync is new").hasSize(before + 1);
    }

    @Test
    void bytesThatAreNotTextAreNoise() {
        Turn turn = start(1);
        agent.write(new byte[] {(byte) 0xff, 0, (byte) 0xc3, '\n'});
        agent.say("fine");
        assertThat(finish(turn).text()).isEqualTo("fine");
    }

    @Test
    void onlyAResultOrAnErrorSettlesACall() {
        connect(1, EMPTY);
        var opened = client.newSessionAsync(setup());
        Json request = agent.expect("session/new");
        agent.send(Json.object("id", request.get("id")));
        agent.send(Json.object("id", request.get("id"), "error", Json.NULL));
        agent.write(Json.object("id", request.get("id"), "level", "debug", "result", "ok") + "\n");
        agent.answer(request, json("{sessionId:'real'}"));
        assertThat(done(opened).id()).isEqualTo("real");
    }

    @Test
    void aSecondReplyToACallIsNoise() {
        open(1);
        Turn first = session.prompt("one");
        Json request = agent.awaitPrompt();
        finish(first);
        Turn second = prompt("two");
        agent.answer(request, json("{stopReason:'refusal'}"));
        assertThat(finish(second).stopReason()).isEqualTo(StopReason.END_TURN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r", "\n\n \n"})
    void anyOrdinaryLineEndingEndsAFrame(String ending) {
        Turn turn = start(1);
        agent.write(chunk("a") + ending + chunk("b\u2028c") + ending);
        assertThat(finish(turn).text()).isEqualTo("ab\u2028c");
    }

    @Test
    void aTerminalEscapeBeforeAFrameDoesNotHideIt() {
        Turn turn = start(1);
        agent.write("\033]0;title\007\033[0m" + chunk("seen") + "\n");
        assertThat(finish(turn).text()).isEqualTo("seen");
    }

    @Test
    void aBatchIsAppliedInOrder() {
        Turn turn = start(1);
        agent.write("[" + chunk("a") + "," + chunk("b") + "]\n");
        assertThat(finish(turn).text()).isEqualTo("ab");
    }

    @BothVersions
    void charactersSurviveBeingCutBetweenWrites(int version) {
        Turn turn = start(version);
        agent.trickle(1);
        agent.say("naïve 日本語 🐎");
        assertThat(finish(turn).text()).isEqualTo("naïve 日本語 🐎");
    }

    @Test
    void aSurrogatePairCutBetweenChunksReachesListenersWhole() {
        Turn turn = start(1);
        agent.write(chunk("a\\ud83d") + "\n" + chunk("\\udc0eb") + "\n");
        assertThat(finish(turn).text()).isEqualTo("a🐎b");
        assertThat(events(Event.MessageChunk.class))
                .extracting(Event.MessageChunk::text)
                .containsExactly("a", "🐎b");
    }

    @Test
    void readingGoesOnWhileTheAgentDoesNotRead() throws IOException {
        Files.writeString(workspace.resolve("big"), "x".repeat(4 << 20));
        Turn turn = start(1);
        agent.stopReading();
        for (int i = 0; i < 8; i++) {
            agent.ask("fs/read_text_file", json("{path:'big'}"));
        }
        agent.say("heard");
        assertThat(finish(turn).text()).isEqualTo("heard");
    }

    @BothVersions
    void readingGoesOnWhileAPersonThinks(int version) {
        builder.attended();
        start(version);
        askPermission("{}");
        question(1);
        agent.say("meanwhile");
        assertThat(dialogue()).endsWith("AGENT meanwhile");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0",
                "-1",
                "'0'",
                "''",
                "'ü'",
                "1.0",
                "1e3",
                "9007199254740993",
                "123456789012345678901234567890",
                "null"
            })
    void anIdIsEchoedExactlyAsItCame(String id) {
        open(1);
        agent.ask(json(id), "_what", EMPTY);
        assertThat(agent.next().get("id")).hasToString(id.replace('\'', '"'));
    }

    @Test
    void theAgentMayUseTheIdOfAPendingCallAndUseItAgain() {
        builder.permissions(Policy.all());
        open(1);
        Turn turn = session.prompt("go");
        Json id = agent.awaitPrompt().get("id");
        for (int i = 0; i < 2; i++) {
            agent.ask(id, PERMISSION, agent.permissionParams(EMPTY));
            assertThat(outcome(id)).isEqualTo("allow_once");
        }
        assertThat(state().activity()).isEqualTo(Activity.RUNNING);
        assertThat(finish(turn).stopReason()).isEqualTo(StopReason.END_TURN);
    }

    @BothVersions
    void unknownRequestsAreRefusedAndNotificationsNeverAnswered(int version) {
        start(version);
        List<String> methods = List.of("_vendor/thing", "craft/drainMidTurnQueue", "session/prompt", "$/other");
        methods.forEach(method -> agent.notify(method, EMPTY));
        agent.notify("fs/read_text_file", json("{sessionId:'s1', path:'x'}"));
        for (String method : methods) {
            Json id = agent.ask(method, EMPTY);
            Json reply = agent.next();
            assertThat(reply.get("id")).isEqualTo(id);
            assertThat(errorCode(reply)).isEqualTo(-32601);
        }
    }

    @BothVersions
    void aFailedTurnShowsCodeMessageDataAndStderr(int version) {
        Turn turn = start(version);
        agent.stderr("at model.js:12");
        agent.say("partial");
        agent.endWithError(400, "Bad request", json("{why:'quota'}"));

        assertFails(turn)
                .hasMessageContainingAll("400", "Bad request", "quota", "at model.js:12")
                .isInstanceOfSatisfying(
                        AgentErrorException.class,
                        error -> assertThat(error.code()).isEqualTo(400));
        assertThat(state().lastTurn().text()).isEqualTo("partial");
        assertThat(finish(prompt("again")).stopReason()).isEqualTo(StopReason.END_TURN);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{code:1, message:'m', data:'clue'}",
                "{code:1, message:'m', data:['clue']}",
                "{message:{deep:'clue'}}",
                "{code:'clue'}",
                "'clue'"
            })
    void anErrorOfAnyShapeIsShown(String error) {
        connect(1, EMPTY);
        var opened = client.newSessionAsync(setup());
        agent.send(Json.object("id", agent.expect("session/new").get("id"), "error", json(error)));
        assertFails(opened).isInstanceOf(AgentErrorException.class).hasMessageContainingAll("session/new", "clue");
    }

    @BothVersions
    void aTurnWithNoContentIsPointedOut(int version) {
        Turn silent = start(version);
        agent.say("");
        update("usage_update", "{used:1, size:2}");
        assertThat(finish(silent).empty()).isTrue();

        Turn working = prompt("again");
        update("tool_call_update", "{toolCallId:'t'}");
        assertThat(finish(working).empty()).isFalse();
    }

    /** A frame with its keys in an unusual order. The text is not escaped. */
    private static String chunk(String text) {
        return "{\"params\":{\"update\":{\"content\":{\"text\":\"" + text + "\",\"type\":\"text\"},"
                + "\"sessionUpdate\":\"agent_message_chunk\"},\"sessionId\":\"s1\"},"
                + "\"method\":\"session/update\",\"jsonrpc\":\"2.0\"}";
    }
}
