package dev.reins.guarantees;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.Hook;
import dev.reins.client.Session;
import dev.reins.client.Turn;
import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.model.Event;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.TurnResult;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Work around turns. */
class TurnHookTest extends PipedClient {
    private final List<String> calls = new CopyOnWriteArrayList<>();

    /** Each {@code before} and {@code ended} takes one. */
    private final Semaphore leave = new Semaphore(0);

    private final Hook hook = new Hook() {
        @Override
        public Prompt beforePrompt(Session session, int turn, Prompt prompt) {
            calls.add("before " + turn + " " + prompt.text());
            try {
                leave.acquire();
            } catch (InterruptedException e) {
                calls.add("interrupted");
            }
            return Prompt.of(prompt.text() + "!");
        }

        @Override
        public void turnBegan(Session session, int turn) {
            calls.add("began " + turn);
        }

        @Override
        public void afterPrompt(Session session, int turn, TurnResult result) {
            calls.add("ended " + turn + " " + result.stopReason());
            leave.acquireUninterruptibly();
        }
    };

    @AfterEach
    void letHooksGo() {
        leave.release(100);
    }

    private void reaches(String call) {
        eventually(() -> assertThat(calls).contains(call));
    }

    @BothVersions
    void neitherAPromptNorAResultOvertakesAHook(int version) {
        open(version);
        session.addHook(hook);
        Turn first = session.prompt("a");
        session.prompt("b");
        reaches("before 1 a");
        assertThat(sent("session/prompt")).isEmpty();
        leave.release();
        assertThat(nextPrompt()).isEqualTo("a!");
        agent.end();
        reaches("ended 1 end_turn");
        assertThat(sent("session/prompt")).hasSize(1);
        assertThat(first.future()).isNotDone();
        leave.release(2);
        first.await(TIME_LIMIT);
        assertThat(nextPrompt()).isEqualTo("b!");
        assertThat(calls).startsWith("before 1 a", "began 1", "ended 1 end_turn", "before 2 b");
    }

    @Test
    void aPromptThatWaitsLongForAHookShowsAsQueuedAndCanBeEdited() {
        open(1);
        session.addHook(hook);
        Turn turn = session.prompt("a");
        eventually(() -> assertThat(heard(Event.QueueChanged.class)).isNotEmpty());
        reaches("before 1 a");
        session.queue().edit(turn.submission().id(), Prompt.of("b"));
        reaches("before 1 b");
        leave.release();
        assertThat(nextPrompt()).isEqualTo("b!");
        assertThat(calls).startsWith("before 1 a", "interrupted");
    }

    @Test
    void cancellingInterruptsTheHookAndSendsNothing() {
        open(1);
        session.addHook(hook);
        Turn turn = session.prompt("a");
        reaches("before 1 a");
        session.cancel();
        reaches("interrupted");
        assertFails(turn).hasMessageContaining("held");
        assertThat(sent("session/prompt")).isEmpty();
    }

    @Test
    void aHookThatThrowsFailsThePromptUnsent() {
        open(1);
        session.addHook(new Hook() {
            @Override
            public Prompt beforePrompt(Session session, int turn, Prompt prompt) {
                throw new IllegalStateException("no disk");
            }
        });
        assertFails(session.prompt("a")).hasMessageContaining("no disk");
        assertThat(sent("session/prompt")).isEmpty();
    }

    @Test
    void aSteerPassesItsOwnHook() {
        open(1, CAPABLE);
        session.addHook(new Hook() {
            @Override
            public Prompt beforeSteer(Session session, int turn, Prompt prompt) {
                return Prompt.of(prompt.text() + " in " + turn);
            }
        });
        prompt("a");
        agent.say("working");
        session.prompt("later");
        session.steer("b");
        assertThat(textOf(agent.expect("_session/steering"))).isEqualTo("b in 1");
    }

    @Test
    void aHookThatAwaitsItsOwnSessionIsRefusedAndMayCloseTheClient() {
        open(1);
        session.addHook(new Hook() {
            @Override
            public void afterPrompt(Session session, int turn, TurnResult result) {
                try {
                    session.prompt("again").await();
                } catch (IllegalStateException refused) {
                    agent.hangUp();
                    client.close();
                    calls.add("closed");
                }
            }
        });
        Turn turn = prompt("a");
        agent.end();
        turn.await(Duration.ofSeconds(9));
        assertThat(calls).containsExactly("closed");
    }

    @Test
    void aTurnThatTheAgentBeginsIsToldToo() {
        open(2);
        session.addHook(hook);
        update("state_update", "{state:'running'}");
        update("state_update", "{state:'idle', stopReason:'end_turn'}");
        reaches("ended 1 end_turn");
        assertThat(calls).containsExactly("began 1", "ended 1 end_turn");
    }

    @Test
    void aCrashEndsTheTurnForTheHook() {
        open(1);
        session.addHook(hook);
        leave.release(2);
        Turn turn = session.prompt("a");
        nextPrompt();
        crash();
        assertFails(turn).isInstanceOf(AgentGoneException.class);
        assertThat(calls).endsWith("ended 1 error");
    }

    @Test
    void closingTheSessionWaitsForTheHook() {
        open(1);
        session.addHook(hook);
        leave.release();
        session.prompt("a");
        nextPrompt();
        var closed = session.closeAsync();
        reaches("ended 1 cancelled");
        assertThat(closed).isNotDone();
        leave.release();
        done(closed);
    }
}
