package dev.reins.client;

import static dev.reins.client.FakeHub.awaitMessages;
import static dev.reins.client.FakeHub.awaitNotice;
import static dev.reins.client.process.Processes.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Activity;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.ClientState;
import dev.reins.client.model.Event;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.StopReason;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ReconnectTest {
    @AutoClose
    private final FakeHub hub = new FakeHub();

    private Session session;

    ReconnectTest() throws IOException {}

    /** Begins a turn, whose answer has come as far as "a a ". */
    private Turn prompt(boolean inRoom, Duration window) throws Exception {
        hub.connect(inRoom, builder -> builder.attended().reconnectFor(window));
        session = hub.open();
        Turn turn = session.prompt("go");
        hub.expect("session/prompt");
        if (inRoom) {
            hub.started(1, "me", "go");
        }
        hub.say("a ");
        hub.say("a ");
        return turn;
    }

    private Turn promptInRoom() throws Exception {
        return prompt(true, Duration.ofMinutes(1));
    }

    private void rejoin() throws Exception {
        hub.accept(true);
        hub.reply(hub.expect("session/new"), "{'sessionId':'s'}");
    }

    @Test
    void aPrivateSessionIsLoadedAgainWithNoDuplicateAndNoPromptSentTwice() throws Exception {
        Turn turn = prompt(false, Duration.ofMinutes(1));
        hub.cut();
        assertThatThrownBy(turn::await).isInstanceOf(AgentGoneException.class).hasMessageContaining("code 1001");
        session.prompt("next");
        hub.server.next().answer(503, "", "");
        assertThat(hub.accept(false)
                        .at("params", "clientCapabilities", "terminal")
                        .isTrue())
                .isFalse();
        Json load = hub.expect("session/load");
        hub.say("a a ");
        hub.reply(load, "{}");
        assertThat(hub.expect("session/prompt").toString()).contains("next");
        awaitMessages(session, "go", "a a ", "next");
        awaitNotice(session, "The connection is back.");
    }

    @Test
    void aTurnInARoomGoesOnThroughTwoLossesAndItsQuestionComesBack() throws Exception {
        Turn turn = promptInRoom();
        List<String> streamed = new CopyOnWriteArrayList<>();
        awaitMessages(session, "go", "a a ");
        session.on(Event.MessageChunk.class, chunk -> streamed.add(chunk.text()));
        hub.cut();
        hub.say("a ");
        hub.accept(true);
        hub.ask(7);
        hub.reply(hub.expect("session/new"), "{'sessionId':'s'}");
        eventually().until(() -> session.questions().size() == 1);
        hub.cut();
        hub.say("b");
        hub.complete(1, "end_turn");
        hub.started(2, "ann", "more");
        hub.say("c");
        rejoin();
        assertThat(turn.await().text()).matches("a a a \\s*b");
        awaitMessages(session, "go", "a a a ", "b", "ann: more", "c");
        eventually().until(() -> streamed.equals(List.of("a ", "b", "c")));
        assertThat(session.questions()).isEmpty();
        assertThat(hub.playback().state()).isEqualTo(session.state());
    }

    @Test
    void hooksHearOfAReconnectAndDroppedOutputKeepsItsPlaceInTheRoom() throws Exception {
        List<String> calls = new CopyOnWriteArrayList<>();
        Hook hook = new Hook() {
            @Override
            public void afterInitialize(AcpClient client, AgentInfo agent) {
                calls.add("up");
            }

            @Override
            public void afterDisconnect(AcpClient client) {
                calls.add("down");
            }

            @Override
            public Prompt beforePrompt(Session session, int turn, Prompt prompt) {
                return Prompt.of("checked");
            }
        };
        hub.started(1, "ann", "first");
        hub.say("a");
        hub.say("secret");
        hub.say("b");
        hub.connect(
                true,
                builder -> builder.hook(hook)
                        .interceptOutput((id, update) -> update.toString().contains("secret") ? null : update));
        session = hub.open();
        awaitMessages(session, "ann: first", "ab");
        session.prompt("mine");
        hub.cut();
        hub.say("c");
        rejoin();
        awaitMessages(session, "ann: first", "abc");
        hub.complete(1, "end_turn");
        assertThat(hub.expect("session/prompt").toString()).contains("checked");
        assertThat(calls).containsExactly("up", "down", "up");
    }

    @Test
    void aSavedSessionCatchesUpWithItsRoom() throws Exception {
        promptInRoom();
        awaitMessages(session, "go", "a a ");
        hub.client.close();
        hub.expect("close");
        hub.cut();
        hub.say("b");
        hub.connect(true, builder -> builder);
        CompletableFuture<Session> resumed = hub.client.resumeSessionAsync(hub.playback(), session.setup());
        hub.reply(hub.expect("session/new"), "{'sessionId':'s'}");
        awaitMessages(resumed.get(), "go", "a a ", "b");
        assertThat(resumed.get().activity()).isEqualTo(Activity.RUNNING);
        hub.complete(1, "end_turn");
        eventually().until(() -> resumed.get().activity() == Activity.IDLE);
    }

    @Test
    void aRoomThatEndedMeanwhileGetsTheSessionLoadedAndTheTurnFails() throws Exception {
        Turn turn = promptInRoom();
        hub.cut();
        hub.forget();
        hub.accept(true);
        Json load = hub.expect("session/load");
        hub.say("a a ");
        hub.reply(load, "{}");
        assertThatThrownBy(turn::await).hasMessageContaining("The room has ended");
        awaitNotice(session, "The connection is back.");
        hub.cut();
        rejoin();
        hub.started(1, "ann", "more");
        awaitMessages(session, "go", "a a ", "ann: more");
    }

    @Test
    void aHubThatReplaysItsOwnJournalAfterARestartMakesNoDuplicates() throws Exception {
        Turn turn = promptInRoom();
        hub.cut();
        hub.accept(false);
        Json load = hub.expect("session/load");
        hub.started(1, "me", "go");
        hub.say("a ");
        hub.say("a ");
        hub.say("b");
        hub.complete(1, "cancelled");
        hub.reply(load, "{}");
        assertThat(turn.await().stopReason()).isEqualTo(StopReason.CANCELLED);
        awaitMessages(session, "go", "a a b");
    }

    @Test
    void aPromptThatTheRoomNeverAnnouncedIsNotSentAgain() throws Exception {
        promptInRoom();
        hub.cut();
        hub.complete(1, "end_turn");
        rejoin();
        Turn lost = session.prompt("unheard");
        hub.expect("session/prompt");
        hub.cut();
        rejoin();
        assertThatThrownBy(lost::await).hasMessageContaining("may or may not have arrived");
        assertThat(session.queue().waiting()).hasSize(1);
    }

    @Test
    void aQueueThatDidNotSurviveTheHubsRestartIsNotWaitedFor() throws Exception {
        hub.started(1, "ann", "long");
        hub.connect(true, builder -> builder);
        session = hub.open();
        Turn queued = session.prompt("mine");
        Json call = hub.expect("amux/queue_prompt");
        hub.announce("queue_item_added", "'queueItemId':'q-1','peerId':'me','text':'mine'");
        hub.reply(call, "{'queueItemId':'q-1'}");
        hub.cut();
        hub.complete(1, "cancelled");
        rejoin();
        assertThatThrownBy(queued::await).hasMessageContaining("not sent again");
        assertThat(session.room().orElseThrow().queue()).isEmpty();
    }

    @Test
    void givingUpFailsTheTurnAndSaysWhy() throws Exception {
        Turn turn = prompt(true, Duration.ofMillis(200));
        CompletableFuture<Event.Disconnected> gone = new CompletableFuture<>();
        session.on(Event.Disconnected.class, gone::complete);
        awaitMessages(session, "go", "a a ");
        hub.server.close();
        assertThatThrownBy(turn::await).hasMessageContainingAll("was lost", "gave up reconnecting", "Cannot reach");
        assertThat(gone.get().reason()).contains("gave up");
        assertThat(hub.client.state()).isEqualTo(ClientState.DISCONNECTED);
    }

    @Test
    void neitherACancelNorACloseWaitsForTheConnection() throws Exception {
        Turn turn = promptInRoom();
        hub.cut();
        hub.server.next();
        turn.cancel();
        assertThat(turn.await().stopReason()).isEqualTo(StopReason.CANCELLED);
        Turn waiting = session.prompt("later");
        hub.client.close();
        assertThatThrownBy(waiting::await).hasMessageContaining("closed");
        assertThat(hub.client.state()).isEqualTo(ClientState.DISCONNECTED);
    }
}
