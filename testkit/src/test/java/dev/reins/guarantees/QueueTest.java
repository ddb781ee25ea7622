package dev.reins.guarantees;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.reins.client.Hook;
import dev.reins.client.PromptQueue;
import dev.reins.client.Session;
import dev.reins.client.Turn;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Status;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.TurnResult;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The prompt queue, and cancelling. */
class QueueTest extends PipedClient {
    @BothVersions
    void promptsGoOutOneAtATimeInOrder(int version) {
        Turn first = start(version);
        List<Turn> later = List.of(session.prompt("b"), session.prompt("c"));
        assertThat(sent("session/prompt")).hasSize(1);
        assertThat(waiting()).containsExactly("QUEUED b", "QUEUED c");
        finish(first);
        for (Turn turn : later) {
            agent.say("re " + nextPrompt());
            assertThat(finish(turn).text())
                    .isEqualTo("re " + turn.submission().prompt().text());
        }
        assertThat(dialogue()).containsExactly("USER go", "USER b", "AGENT re b", "USER c", "AGENT re c");
    }

    @BothVersions
    void waitingPromptsCanBeEditedMovedAndRemoved(int version) {
        Turn running = start(version);
        Turn b = session.prompt("b");
        Turn c = session.prompt("c");
        Turn d = session.prompt("d");
        PromptQueue queue = session.queue();

        assertThat(queue.edit(d.submission().id(), Prompt.of("D"))).isTrue();
        assertThat(queue.move(d.submission().id(), 0)).isTrue();
        assertThat(queue.remove(c.submission().id())).isTrue();
        assertThat(queue.edit(running.submission().id(), Prompt.of("too late"))).isFalse();
        assertFails(c).hasMessageContaining("withdrawn");
        assertThat(events(Event.QueueChanged.class).getLast().waiting())
                .containsExactly(d.submission(), b.submission());
        finish(running);
        assertThat(nextPrompt()).isEqualTo("D");
    }

    @Test
    void aPausedQueueSendsNothingUntilItIsResumed() {
        open(1);
        session.queue().pause();
        session.prompt("a");
        assertThat(sent("session/prompt")).isEmpty();
        session.queue().resume();
        assertThat(nextPrompt()).isEqualTo("a");
    }

    @BothVersions
    void holdingAllReportsItsReasonAndLeavesTheRunningTurnAndLaterPrompts(int version) {
        Turn running = start(version);
        Turn b = session.prompt("b");
        session.queue().holdAll("The mode is gone.");
        session.prompt("c");
        assertFails(b).hasMessageContainingAll("held", "The mode is gone.");
        assertThat(waiting()).containsExactly("HELD b", "QUEUED c");
        assertThat(finish(running).stopReason()).isEqualTo(StopReason.END_TURN);
        assertThat(nextPrompt()).isEqualTo("c");
    }

    @BothVersions
    void releasingOnePromptLeavesTheOthersHeld(int version) {
        open(version);
        session.queue().hold(Prompt.of("a"));
        Turn b = session.queue().hold(Prompt.of("b"));
        session.queue().release(b.submission().id());
        assertThat(nextPrompt()).isEqualTo("b");
        assertThat(finish(b).stopReason()).isEqualTo(StopReason.END_TURN);
        assertThat(waiting()).containsExactly("HELD a");
        assertThat(sent("session/prompt")).hasSize(1);
    }

    @Test
    void releasingEndsNoPauseAndPassesOverAPromptThatNeedsAnEdit() {
        open(1);
        PromptQueue queue = session.queue();
        queue.pause();
        queue.release(queue.holdUntilEdited(Prompt.of("a")).submission().id());
        queue.release(queue.hold(Prompt.of("b")).submission().id());
        assertThat(waiting()).containsExactly("UNCONFIRMED a", "QUEUED b");
        assertThat(sent("session/prompt")).isEmpty();
        queue.unpause();
        assertThat(nextPrompt()).isEqualTo("b");
    }

    @Test
    void aHookThatHoldsAllKeepsItsOwnPromptBack() {
        open(1);
        session.addHook(new Hook() {
            @Override
            public Prompt beforePrompt(Session session, int turn, Prompt prompt) {
                session.queue().holdAll("Not yet.");
                return prompt;
            }
        });
        assertFails(session.prompt("a")).hasMessageContaining("Not yet.");
        assertThat(waiting()).containsExactly("HELD a");
        assertThat(sent("session/prompt")).isEmpty();
    }

    @Test
    void clearingWithdrawsEveryWaitingPrompt() {
        Turn running = start(1);
        Turn waiting = session.prompt("b");
        session.queue().clear();
        finish(running);
        assertFails(waiting).hasMessageContaining("withdrawn");
        assertThat(sent("session/prompt")).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"1,cancelled", "2,cancelled", "1,refusal", "2,max_tokens", "1,max_turn_requests", "2,_new_reason"})
    void anyStopButTheNormalOneHoldsTheQueue(int version, String reason) {
        Turn first = start(version);
        Turn second = session.prompt("b");
        agent.end(reason);
        assertThat(first.await().stopReason()).isEqualTo(new StopReason(reason));
        assertFails(second).hasMessageContainingAll("held", reason);
        assertThat(session.queue().isPaused()).isTrue();
        assertThat(sent("session/prompt")).hasSize(1);

        session.queue().resume();
        assertThat(nextPrompt()).isEqualTo("b");
        assertThat(finish(second).stopReason()).isEqualTo(StopReason.END_TURN);
    }

    @BothVersions
    void aFailureHoldsTheQueueEvenWithAQuestionOpen(int version) {
        builder.attended();
        Turn first = start(version);
        session.prompt("b");
        askPermission("{}");
        question(1);
        agent.endWithError(-32603, "boom", Json.ABSENT);
        assertFails(first).hasMessageContaining("boom");
        assertThat(waiting()).containsExactly("HELD b");
        assertThat(sent("session/prompt")).hasSize(1);
    }

    @BothVersions
    void aCancelHoldsWhatWaitedButNotWhatIsGivenAfterIt(int version) {
        start(version);
        session.prompt("before");
        session.cancel();
        session.cancel();
        session.prompt("after");
        agent.end();
        assertThat(nextPrompt()).isEqualTo("after");
        assertThat(waiting()).containsExactly("HELD before");
        assertThat(sent("session/cancel")).hasSize(1);
    }

    @BothVersions
    void aCancelledTurnKeepsItsTextAndStopsItsTools(int version) {
        Turn turn = start(version);
        agent.say("so far");
        update("tool_call_update", "{toolCallId:'a', status:'completed'}");
        update("tool_call_update", "{toolCallId:'b', status:'in_progress'}");
        turn.cancel();
        agent.endWithError(-32603, "aborted", Json.ABSENT);

        assertThat(turn.await())
                .extracting(TurnResult::stopReason, TurnResult::text)
                .containsExactly(StopReason.CANCELLED, "so far");
        assertThat(entries(Entry.ToolCall.class))
                .extracting(Entry.ToolCall::status)
                .containsExactly(Status.COMPLETED, Status.CANCELLED);
    }

    @BothVersions
    void cancellingAnIdleSessionSendsNothing(int version) {
        Turn turn = start(version);
        finish(turn);
        session.cancel();
        turn.cancel();
        assertThat(sent("session/cancel")).isEmpty();
    }

    @BothVersions
    void aPromptTurnedAwayForSignInIsKeptAndSentOnceMore(int version) {
        open(version, CAPABLE);
        Turn turn = prompt("draft");
        agent.endWithError(-32000, "Authentication required", Json.ABSENT);
        assertFails(turn)
                .isInstanceOfSatisfying(
                        AgentErrorException.class,
                        error -> assertThat(error.needsSignIn()).isTrue());
        assertThat(waiting()).containsExactly("HELD draft");

        var signedIn = client.authenticateAsync("key");
        serve(version == 1 ? "authenticate" : "auth/login", EMPTY);
        done(signedIn);
        session.queue().resume();
        assertThat(nextPrompt()).isEqualTo("draft");
        assertThat(waiting()).isEmpty();
    }

    private List<String> waiting() {
        return waiting(session);
    }

    static List<String> waiting(Session session) {
        return session.queue().waiting().stream()
                .map(each -> each.state() + " " + each.prompt().text())
                .toList();
    }

    @Test
    void aNullPromptIsRefusedAndLeavesTheQueueWorking() {
        open(1);
        long id = session.queue().hold(Prompt.of("held")).submission().id();
        assertThatNullPointerException().isThrownBy(() -> session.prompt((Prompt) null));
        assertThatNullPointerException().isThrownBy(() -> session.prompt((String) null));
        assertThatNullPointerException().isThrownBy(() -> session.queue().edit(id, null));
        session.queue().resume();
        assertThat(nextPrompt()).isEqualTo("held");
    }
}
