package dev.reins.client;

import static dev.reins.client.FakeHub.awaitMessages;
import static dev.reins.client.FakeHub.awaitNotice;
import static dev.reins.client.process.Processes.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.json.Json;
import dev.reins.client.model.Activity;
import dev.reins.client.model.Decision;
import dev.reins.client.model.Event;
import dev.reins.client.model.Room.Peer;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.Submission;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class RoomClientTest {
    @AutoClose
    private final FakeHub hub = new FakeHub();

    RoomClientTest() throws IOException {}

    /** Joins during a turn of Ann's. */
    private Session join(boolean attended, Policy policy) throws Exception {
        hub.joined("ann", "");
        hub.started(1, "ann", "first");
        hub.say("one");
        hub.connect(true, builder -> (attended ? builder.attended() : builder).permissions(policy));
        return hub.open();
    }

    @ParameterizedTest
    @EnumSource
    void aLateJoinerSeesEachTurnOnceAndSoDoesItsJournal(FakeHub.Spelling spelling) throws Exception {
        hub.spelling = spelling;
        Session session = join(true, Policy.ask());
        assertThat(session.activity()).isEqualTo(Activity.RUNNING);
        assertThat(session.room().orElseThrow().others()).map(Peer::label).containsExactly("ANN");
        session.cancel();
        hub.expect(spelling.prefix + "cancel_active_turn");
        hub.complete(1, "cancelled");
        eventually().until(() -> session.activity() == Activity.IDLE);

        Turn mine = session.prompt("second");
        assertThat(session.activity()).isEqualTo(Activity.RUNNING);
        Json call = hub.expect("session/prompt");
        hub.started(2, "me", "second");
        hub.say("two");
        hub.complete(2, "end_turn");
        hub.started(3, "ann", "third");
        hub.reply(call, "{'stopReason':'end_turn'}");
        hub.say("three");
        assertThat(mine.await().text()).isEqualTo("two");
        awaitMessages(session, "ann: first", "one", "second", "two", "ann: third", "three");
        assertThat(session.activity()).isEqualTo(Activity.RUNNING);
        assertThat(hub.playback().state()).isEqualTo(session.state());
    }

    @Test
    void historyIsNoNewsToTheClientsListeners() throws Exception {
        hub.started(1, "ann", "first");
        hub.say("one");
        hub.complete(1, "end_turn");
        List<Event> heard = new CopyOnWriteArrayList<>();
        hub.connect(true, builder -> builder.on(Event.InSession.class, heard::add));
        awaitMessages(hub.open(), "ann: first", "one");
        eventually().until(() -> heard.stream().anyMatch(Event.RoomChanged.class::isInstance));
        assertThat(heard)
                .noneMatch(event -> event instanceof Event.EntryChanged
                        || event instanceof Event.Chunk
                        || event instanceof Event.TurnEnded);
    }

    @Test
    void aLonePeerOfTheFirstHubShowsItsPromptOnce() throws Exception {
        hub.spelling = FakeHub.Spelling.FIRST;
        hub.connect(true, builder -> builder);
        Session session = hub.open();
        Turn turn = session.prompt("hi");
        Json call = hub.expect("session/prompt");
        hub.started(1, "me", "hi");
        hub.say("hello");
        hub.complete(1, "end_turn");
        hub.reply(call, "{'stopReason':'end_turn','usage':{'inputTokens':1,'outputTokens':2,'totalTokens':3}}");
        assertThat(turn.await().usage()).isNotNull();
        awaitMessages(session, "hi", "hello");
    }

    @Test
    void aPromptThatLosesTheRaceGoesIntoTheRoomsQueue() throws Exception {
        Session session = join(true, Policy.ask());
        hub.complete(1, "end_turn");
        eventually().until(() -> session.activity() == Activity.IDLE);
        Turn turn = session.prompt("mine");
        Json call = hub.expect("session/prompt");
        hub.started(2, "ann", "quicker");
        hub.fail(call, -32001);
        hub.reply(hub.expect("amux/queue_prompt"), "{'queueItemId':'q-1','status':'queued'}");
        assertThat(session.queue().waiting()).map(Submission::state).containsExactly(Submission.State.QUEUED);
        hub.complete(2, "refusal");
        hub.started(3, "me", "mine");
        hub.say("done");
        hub.complete(3, "end_turn");
        assertThat(turn.await().text()).isEqualTo("done");
        awaitMessages(session, "ann: first", "one", "ann: quicker", "mine", "done");
        assertThat(session.queue().waiting()).isEmpty();
    }

    @Test
    void aSessionThatIsReopenedInPlaceIsStillAskedQuestions() throws Exception {
        Session session = join(true, Policy.ask());
        hub.complete(1, "end_turn");
        eventually().until(() -> session.activity() == Activity.IDLE);
        var reopened = CompletableFuture.runAsync(session::reopen, Thread::startVirtualThread);
        hub.reply(hub.expect("session/load"), "{}");
        reopened.get();
        hub.started(2, "ann", "second");
        hub.ask(7);
        eventually().until(() -> session.questions().size() == 1);
        awaitMessages(session, "ann: first", "one", "ann: second");
    }

    @Test
    void withoutAQueueInTheRoomAPromptWaitsHere() throws Exception {
        Session session = join(true, Policy.ask());
        session.prompt("mine");
        hub.fail(hub.expect("amux/queue_prompt"), -32601);
        hub.complete(1, "end_turn");
        hub.expect("session/prompt");
    }

    @Test
    void withdrawingAQueuedPromptLeavesAnothersTurnAlone() throws Exception {
        Session session = join(true, Policy.ask());
        Turn turn = session.prompt("mine");
        Json call = hub.expect("amux/queue_prompt");
        turn.cancel();
        hub.reply(call, "{'queueItemId':'q-1','status':'queued'}");
        assertThat(hub.expect("amux/unqueue_prompt").at("params", "queueItemId").string())
                .isEqualTo("q-1");
        assertThatThrownBy(turn::await).hasMessageContaining("withdrawn");

        Turn other = session.prompt("again");
        hub.reply(hub.expect("amux/queue_prompt"), "{'queueItemId':'q-2','status':'queued'}");
        hub.announce("queue_item_removed", "'queueItemId':'q-2','removedBy':'ann'");
        assertThatThrownBy(other::await).hasMessageContaining("ANN took the prompt out");
    }

    @Test
    void aSteerHasTheResultOfTheTurnThatItBegins() throws Exception {
        Session session = join(true, Policy.ask());
        Turn steer = session.steer("shorter");
        hub.reply(hub.expect("amux/steer_active_turn"), "{'accepted':true,'mode':'hard'}");
        hub.complete(1, "cancelled");
        hub.started(2, "me", "first, shorter", ",'supersedesTurnId':'at-1'");
        hub.say("1");
        hub.complete(2, "end_turn");
        assertThat(steer.await().stopReason()).isEqualTo(StopReason.END_TURN);
        assertThat(steer.await().text()).isEqualTo("1");
    }

    @Test
    void aQuestionIsWithdrawnWhenAnotherAnswersOrItExpiresAndNothingIsEverRefusedInPassing() throws Exception {
        Session session = join(true, Policy.ask());
        List<Decision> decisions = new CopyOnWriteArrayList<>();
        session.on(Event.QuestionResolved.class, resolved -> decisions.add(resolved.decision()));
        hub.send("'id':6,'method':'_vendor/unknown','params':{}");
        hub.ask(7);
        hub.ask(8);
        hub.ask(9);
        eventually().until(() -> session.questions().size() == 3);
        hub.announce(
                "agent_request_resolved",
                "'requestId':7,'resolvedBy':'ann','result':{'outcome':{'outcome':'selected','optionId':'y'}}");
        hub.announce("agent_request_resolved", "'requestId':8,'resolvedBy':'mux:turn-ended'");
        awaitNotice(session, "ANN answered “Yes”: rm x");
        awaitNotice(session, "Expired");
        eventually().until(() -> decisions.size() == 2);
        assertThat(decisions).map(Decision::by).containsExactly(Decision.Decider.PEER, Decision.Decider.TURN_END);
        assertThat(decisions.getFirst().granted()).isTrue();
        assertThat(session.questions()).hasSize(1);

        assertThatThrownBy(() -> hub.client.newSession(Path.of("/"))).hasMessageContaining("one session");
        session.close();
        hub.client.close();
        hub.expect("close");
    }

    @Test
    void withNoPersonHereAQuestionWaitsUntilThePeopleHaveLeft() throws Exception {
        Session session = join(false, Policy.ask());
        hub.joined("bot", Peer.HEADLESS);
        hub.complete(1, "end_turn");
        eventually().until(() -> session.activity() == Activity.IDLE);
        session.prompt("mine");
        hub.expect("session/prompt");
        hub.started(2, "me", "mine");
        hub.ask(7);
        awaitNotice(session, "Waiting for the others");
        session.notify("_probe", Json.object());
        hub.expect("_probe");
        hub.announce("peer_left", "'peerId':'ann'");
        assertThat(hub.next().at("result", "outcome", "optionId").string()).isEqualTo("n");
    }

    @Test
    void aScriptThatGrantsEverythingGrantsNothingInAnothersTurn() throws Exception {
        Session session = join(false, Policy.all());
        hub.ask(7);
        hub.announce("agent_request_resolved", "'requestId':7,'resolvedBy':'ann','result':{}");
        hub.complete(1, "end_turn");
        eventually().until(() -> session.activity() == Activity.IDLE);
        session.prompt("mine");
        hub.expect("session/prompt");
        hub.started(2, "me", "mine");
        hub.ask(8);
        assertThat(hub.next().get("id").integer()).isEqualTo(8);
    }
}
