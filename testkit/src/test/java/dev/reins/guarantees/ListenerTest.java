package dev.reins.guarantees;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.Subscription;
import dev.reins.client.Turn;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Event;
import dev.reins.client.model.SessionState;
import dev.reins.testkit.Peer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A listener may block, throw or call back in, and may come and go at any time. */
class ListenerTest extends PipedClient {
    private final List<String> texts = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Boolean> gate = new CompletableFuture<>();

    @BothVersions
    void eventsComeInTheOrderInWhichThingsHappened(int version) {
        open(version);
        session.on(Event.class, event -> texts.add(event.getClass().getSimpleName()));
        Turn turn = prompt("go");
        agent.think("hm");
        agent.say("hi");
        finish(turn);
        assertThat(texts)
                .containsExactly(
                        "ActivityChanged",
                        "EntryChanged",
                        "EntryChanged",
                        "ThoughtChunk",
                        "EntryChanged",
                        "MessageChunk",
                        "ActivityChanged",
                        "TurnEnded");
    }

    @Test
    void rawFramesAndStderrArriveExactlyAsTheyWere() {
        open(1);
        client.on(
                Event.Frame.class,
                frame -> texts.add(
                        frame.traffic().source() + " " + frame.traffic().text()));
        String request = "{ \"jsonrpc\": \"2.0\", \"id\": 1.0, \"method\": \"_x\" }";
        agent.write("noise\n" + request + "\n");
        agent.stderr("a log line");

        eventually(() -> assertThat(texts).hasSize(3));
        assertThat(texts)
                .startsWith("NOISE noise", "AGENT " + request)
                .last()
                .asString()
                .startsWith("CLIENT ");
        assertThat(events(Event.Stderr.class)).contains(new Event.Stderr("a log line"));
        assertThat(events(Event.Frame.class)).isEmpty();
    }

    @Test
    void aSessionsListenerHearsThatSessionOnlyAndOnlyWhileSubscribed() {
        Turn turn = start(1);
        Peer own = agent.session("s1");
        newSession(EMPTY);
        own.say("before");
        sync();
        Subscription subscription = session.on(Event.MessageChunk.class, chunk -> texts.add(chunk.text()));
        agent.say("another session's");
        own.say("during");
        own.end();
        turn.await();
        subscription.close();
        own.say("after");

        assertThat(events(Event.MessageChunk.class)).hasSize(4);
        assertThat(texts).containsExactly("during");
    }

    @Test
    void aListenerMayRemoveItselfAndAddAnother() {
        Turn turn = start(1);
        var own = new AtomicReference<Subscription>();
        own.set(session.on(Event.MessageChunk.class, chunk -> {
            own.get().close();
            texts.add("first " + chunk.text());
            session.on(Event.MessageChunk.class, next -> texts.add("second " + next.text()));
            gate.complete(true);
        }));
        agent.say("a");
        done(gate);
        agent.say("b");
        finish(turn);
        assertThat(texts).containsExactly("first a", "second b");
    }

    @Test
    void aListenerThatFailsInAnyWayGetsTheNextEventUndisturbed() {
        Turn turn = start(1);
        session.on(Event.MessageChunk.class, chunk -> {
            done(gate);
            switch (chunk.text()) {
                case "exception" -> throw new IllegalStateException("expected by the test");
                case "error" -> throw new NoClassDefFoundError("expected by the test");
                case "interrupt" -> Thread.currentThread().interrupt();
                default -> texts.add("interrupted " + Thread.currentThread().isInterrupted());
            }
        });
        List.of("exception", "error", "interrupt", "last").forEach(agent::say);
        sync();
        gate.complete(true);
        finish(turn);
        assertThat(texts).containsExactly("interrupted false");
    }

    @Test
    void aBlockedListenerHoldsUpNeitherTheTurnNorOtherListeners() {
        Turn turn = start(1);
        session.on(Event.MessageChunk.class, chunk -> gate.join());
        session.on(Event.MessageChunk.class, chunk -> texts.add(chunk.text()));
        agent.say("a");
        agent.say("b");
        assertThat(finish(turn).text()).isEqualTo("ab");
        assertThat(texts).containsExactly("a", "b");
        gate.complete(true);
    }

    @BothVersions
    void aListenerMayAnswerPromptWaitAndClose(int version) {
        builder.attended();
        open(version);
        session.on(Event.QuestionAsked.class, asked -> {
            session.answer(asked.question(), Answer.accept());
            texts.add(session.prompt("from a listener").await().text());
            client.close();
            gate.complete(true);
        });
        assertThat(agent.requestPermission(EMPTY)).isEqualTo("allow_once");
        agent.say("re " + nextPrompt());
        agent.end();
        agent.linger();
        agent.hangUp();
        done(gate);
        assertThat(texts).containsExactly("re from a listener");
    }

    @Test
    void aSlowListenerGetsChunksJoinedAndLosesNoText() {
        Turn turn = start(1);
        StringBuilder printed = new StringBuilder();
        var calls = new AtomicInteger();
        session.on(Event.MessageChunk.class, chunk -> {
            gate.join();
            printed.append(chunk.text());
            calls.incrementAndGet();
        });
        IntStream.range(0, 30_000).forEach(i -> agent.say(i + " "));
        sync();
        gate.complete(true);
        assertThat(finish(turn).text().contentEquals(printed)).isTrue();
        assertThat(calls).hasValueLessThan(30_000);
    }

    @Test
    void aListenerTooFarBehindIsResynchronisedAndThenGoesOn() {
        Turn turn = start(1);
        List<Event> seen = new CopyOnWriteArrayList<>();
        client.on(Event.class, event -> {
            seen.add(event);
            gate.join();
        });
        agent.stderr("the listener blocks on this");
        eventually(() -> assertThat(seen).isNotEmpty());
        String line = "x".repeat(1 << 20);
        IntStream.range(0, 120).forEach(i -> agent.stderr(line));
        agent.say("missed ");
        SessionState meanwhile = state();
        gate.complete(true);
        eventually(
                () -> assertThat(only(Event.Resync.class, seen)).containsExactly(new Event.Resync(List.of(meanwhile))));

        agent.say("heard");
        finish(turn);
        assertThat(only(Event.MessageChunk.class, seen))
                .extracting(Event.MessageChunk::text)
                .containsExactly("heard");
    }
}
