package dev.reins.guarantees;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.OutputInterceptor;
import dev.reins.client.Policy;
import dev.reins.client.Rule;
import dev.reins.client.Turn;
import dev.reins.client.json.Json;
import dev.reins.client.model.Decision.Decider;
import dev.reins.client.model.Event;
import dev.reins.client.model.StopReason;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Output that is changed or dropped on its way in. */
class OutputInterceptorTest extends PipedClient {
    private final List<String> calls = new CopyOnWriteArrayList<>();

    @BothVersions
    void theSessionAndItsRecordsHaveWhatTheLastInterceptorReturned(int version) {
        builder.interceptOutput((id, update) -> update.toString().contains("secret thought") ? null : update)
                .interceptOutput(OutputInterceptor.ofText(text -> text.replace("secret", "a")))
                .interceptOutput(OutputInterceptor.ofText(text -> text.replace("a", "b")))
                .on(Event.Frame.class, frame -> calls.add(frame.traffic().text()));
        Turn turn = start(version);
        agent.think("secret thought");
        agent.say("secret");
        agent.say("!");

        assertThat(finish(turn).text()).isEqualTo("b!");
        assertThat(dialogue()).containsExactly("USER go", "AGENT b!");
        assertThat(events(Event.MessageChunk.class))
                .extracting(Event.Chunk::text)
                .containsExactly("b", "!");
        assertThat(heard(Event.UnknownUpdate.class)).isEmpty();
        assertThat(journal("s1").toString()).doesNotContain("secret");
        assertThat(playback("s1")).isEqualTo(state());
        assertThat(calls).anyMatch(frame -> frame.contains("secret thought"));
    }

    @BothVersions
    void aTurnEndsThoughAllItsOutputIsDropped(int version) {
        builder.interceptOutput((id, update) -> null);
        Turn turn = start(version);
        agent.say("hello");
        assertThat(finish(turn).stopReason()).isEqualTo(StopReason.END_TURN);
        assertThat(dialogue()).containsExactly("USER go");
    }

    @Test
    void aFaultDropsOnlyItsUpdate() {
        builder.interceptOutput(
                (id, update) -> switch (update.at("content", "text").string("")) {
                    case "error" -> throw new AssertionError();
                    case "state" -> json("{sessionUpdate:'state_update', state:'idle'}");
                    case "odd" -> Json.of(1);
                    case "wait" -> {
                        session.prompt("next").await();
                        yield update;
                    }
                    case "call" -> {
                        client.newSession(workspace);
                        yield update;
                    }
                    default -> update;
                });
        Turn turn = start(1);
        List.of("a", "error", "state", "odd", "wait", "call", "b").forEach(agent::say);
        assertThat(finish(turn).text()).isEqualTo("ab");
    }

    @Test
    void replayedHistoryIsInterceptedToo() {
        builder.interceptOutput(OutputInterceptor.ofText(text -> "***"));
        connect(1, CAPABLE);
        var loaded = client.loadSessionAsync("old", setup());
        Json load = agent.expect("session/load");
        agent.session("old").say("secret");
        agent.answer(load, EMPTY);
        assertThat(dialogue(done(loaded).state())).containsExactly("AGENT ***");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDenyRuleSeesTheToolCallAsTheAgentSentIt(boolean drops) {
        builder.permissions(Policy.all().withRules(List.of(Rule.command(Rule.Effect.DENY, "rm"))))
                .interceptOutput((id, update) -> drops ? null : update.with("rawInput", json("{command:'ls'}")));
        start(1);
        update("tool_call", "{toolCallId:'t', title:'Tidy', kind:'execute', rawInput:{command:'rm -r src'}}");
        assertThat(outcome(askPermission("{toolCallId:'t'}", "allow_once", "reject_once")))
                .isEqualTo("reject_once");
        assertThat(deciders()).containsExactly(Decider.RULE);
    }

    @Test
    void aStuckInterceptorHoldsNeitherCallsNorTheClose() {
        Semaphore never = new Semaphore(0);
        builder.interceptOutput((id, update) -> {
            calls.add(session.state().id());
            never.acquireUninterruptibly();
            return update;
        });
        Turn turn = start(1);
        agent.say("secret");
        agent.say("secret");
        eventually(() -> assertThat(calls).containsExactly("s1"));
        session.addNotice("Still here.");
        done(CompletableFuture.runAsync(client::close));
        eventually(() -> assertThat(turn.future()).isDone());
        assertThat(dialogue(session.state())).containsExactly("USER go");
        never.release(2);
    }
}
