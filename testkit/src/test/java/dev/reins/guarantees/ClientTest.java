package dev.reins.guarantees;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.Policy;
import dev.reins.client.Recorder;
import dev.reins.client.Subscription;
import dev.reins.client.Turn;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.failure.TimedOutException;
import dev.reins.client.json.Json;
import dev.reins.client.model.ClientState;
import dev.reins.client.model.Event;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.Traffic;
import dev.reins.client.transport.AgentCommand;
import dev.reins.testkit.Peer;
import dev.reins.testkit.ScriptedAgent;
import dev.reins.testkit.demo.DemoAgent;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The client's states, its builder and its futures. */
class ClientTest extends PipedClient {
    @Test
    void theApplicationsOwnCallsAndEventsAreRecordedWithTheSession() {
        open(1);
        var reply = session.requestAsync("_app/ask", json("{n:1}"));
        assertThat(serve("_app/ask", json("{n:2}"))).isEqualTo(json("{n:1}"));
        assertThat(done(reply)).isEqualTo(json("{n:2}"));
        session.notify("_app/tell", json("{n:3}"));
        session.addRecord("noted", json("{n:4}"));

        assertThat(agent.expect("_app/tell").get("params")).isEqualTo(json("{n:3}"));
        assertThat(journal("s1").stream().map(record -> record.json().toString()))
                .filteredOn(line -> line.contains("\"n\":"))
                .hasSize(4);
    }

    @BothVersions
    void aClientGoesThroughItsStatesAndTellsOfEach(int version) {
        build(version, DemoAgent.inProcess(workspace.resolve("demo")));
        assertThat(client.state()).isEqualTo(ClientState.DISCONNECTED);
        client.connect();
        client.newSession(workspace).prompt("/echo hi").await();
        client.close();

        assertThat(heard(Event.StateChanged.class))
                .extracting(Event.StateChanged::to)
                .containsExactly(
                        ClientState.INITIALIZING,
                        ClientState.AUTHENTICATED,
                        ClientState.READY,
                        ClientState.BUSY,
                        ClientState.READY,
                        ClientState.SHUTTING_DOWN,
                        ClientState.DISCONNECTED);
        assertThat(heard(Event.Disconnected.class)).isEmpty();
    }

    @BothVersions
    void everyTurnOfTheDemoPlaysBackToTheSameSession(int version) {
        builder.permissions(Policy.all());
        build(version, DemoAgent.inProcess(workspace.resolve("demo")));
        client.connect();
        session = client.newSession(workspace);
        for (String word : List.of("hello", "permission", "form", "plan", "tools", "subagent")) {
            assertThat(session.prompt(word).await().stopReason()).as(word).isEqualTo(StopReason.END_TURN);
        }
        assertFails(session.prompt("fail")).isInstanceOf(AgentErrorException.class);
        client.close();
        assertThat(playback(session.id())).isEqualTo(session.state());
        assertThat(heard(Event.Forgiven.class)).isEmpty();
        assertThat(heard(Event.UnknownUpdate.class)).isEmpty();
    }

    @Test
    void theBuilderRejectsAContradictionAtTheCall() {
        assertThatThrownBy(builder::build).hasMessageContaining("No agent");
        assertThatThrownBy(() -> builder.protocol(3)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> builder.startTimeout(Duration.ZERO)).isInstanceOf(IllegalArgumentException.class);
        builder.agent(AgentCommand.of("a"));
        assertThatThrownBy(() -> builder.agent(AgentCommand.of("b"))).hasMessageContaining("already");
    }

    @Test
    void callsBeforeConnectingAndAfterClosingFailAtOnce() {
        build(1, ScriptedAgent.playing(Peer::open));
        assertThatThrownBy(() -> client.newSession(workspace)).isInstanceOf(AgentGoneException.class);
        client.connect();
        assertThatThrownBy(client::connect).isInstanceOf(IllegalStateException.class);
        session = client.newSession(workspace);
        Turn running = session.prompt("go");
        client.close();

        assertThat(running.await().stopReason()).isEqualTo(StopReason.CANCELLED);
        assertFails(session.prompt("late")).hasMessageContaining("closed");
        assertThatThrownBy(() -> client.newSession(workspace)).isInstanceOf(AgentGoneException.class);
        assertThatThrownBy(client::restart).isInstanceOf(IllegalStateException.class);
    }

    @BothVersions
    void noCallOutlastsTheAgent(int version) {
        open(version, CAPABLE);
        List<CompletableFuture<?>> calls = List.of(
                client.newSessionAsync(setup()),
                client.logoutAsync(),
                client.listSessionsAsync(null),
                session.forkAsync(setup()),
                session.prompt("go").future());
        agent.stderr("dying words");
        agent.hangUp();
        calls.forEach(
                call -> assertFails(call).isInstanceOf(AgentGoneException.class).hasMessageContaining("dying words"));
    }

    @BothVersions
    void cancellingAFutureCancelsItsCallOnTheWire(int version) {
        connect(version, CAPABLE);
        List<Supplier<CompletableFuture<?>>> calls = List.of(
                client::logoutAsync, () -> client.listSessionsAsync(null), () -> client.newSessionAsync(setup()));
        for (var call : calls) {
            CompletableFuture<?> future = call.get();
            Json request = agent.next();
            future.cancel(true);
            assertThat(agent.expect("$/cancel_request").at("params", "requestId"))
                    .isEqualTo(request.get("id"));
            agent.answer(request, json("{sessionId:'unwanted'}"));
        }
        sync();
        assertThat(client.sessions()).isEmpty();
    }

    @Test
    void interruptingABlockingCallCancelsItAndKeepsTheFlag() {
        connect(1, EMPTY);
        var flagged = new CompletableFuture<Boolean>();
        Thread caller = Thread.ofPlatform().start(() -> {
            try {
                client.newSession(workspace);
            } catch (AcpException e) {
                flagged.complete(Thread.currentThread().isInterrupted());
            }
        });
        Json request = agent.expect("session/new");
        caller.interrupt();
        assertThat(agent.expect("$/cancel_request").at("params", "requestId")).isEqualTo(request.get("id"));
        assertThat(done(flagged)).isTrue();
    }

    @BothVersions
    void cancellingATurnsFutureWithdrawsItOrCancelsIt(int version) {
        Turn running = start(version);
        session.prompt("waiting").future().cancel(false);
        assertThat(session.queue().waiting()).isEmpty();
        assertThat(sent("session/cancel")).isEmpty();
        running.future().cancel(false);
        assertThat(sent("session/cancel")).hasSize(1);
    }

    @Test
    void aWaitThatTimesOutLeavesTheTurnRunning() {
        Turn turn = start(1);
        assertThatThrownBy(() -> turn.await(Duration.ofMillis(1))).isInstanceOf(TimedOutException.class);
        assertThat(finish(turn)).isEqualTo(done(turn.future()));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aStartCanBeGivenUp(boolean byClosing) {
        build(1);
        var connected = client.connectAsync();
        nextConnection().expect("initialize");
        if (byClosing) {
            client.close();
            assertFails(connected).isInstanceOf(AgentGoneException.class);
        } else {
            connected.cancel(true);
        }
        agent.linger();
        eventually(() -> assertThat(client.state()).isEqualTo(ClientState.DISCONNECTED));
    }

    @Test
    void whatIsChainedToAFutureMayBlockOnTheClient() {
        connect(1, EMPTY);
        var answer = client.newSessionAsync(setup())
                .thenApply(opened -> opened.prompt("go").await().text());
        agent.newSession();
        agent.awaitPrompt();
        agent.say("hi");
        agent.end();
        assertThat(done(answer)).isEqualTo("hi");
    }

    @Test
    void aRecorderThatFailsInAnyWayDerailsNothing() {
        builder.recorder(new Recorder() {
            @Override
            public void connection(Traffic traffic) {
                if (traffic.text().contains("poison")) {
                    throw new NoClassDefFoundError("expected by the test");
                }
            }
        });
        Turn turn = start(1);
        agent.say("poison");
        assertThat(finish(turn).text()).isEqualTo("poison");
    }

    @Test
    void aTapThatThrowsOrLeavesCostsTheOthersNothing() {
        open(1);
        List<Traffic> before = new CopyOnWriteArrayList<>();
        List<Traffic> after = new CopyOnWriteArrayList<>();
        var once = new CompletableFuture<Subscription>();
        session.tap(before::add);
        session.tap(traffic -> {
            throw new AssertionError("A fault");
        });
        once.complete(session.tap(traffic -> once.join().close()));
        session.tap(after::add);
        finish(prompt("Go"));
        assertThat(after).isNotEmpty().isEqualTo(before);
    }

    @Test
    void aRestartOvertakesAConnectThatIsUnderWay() {
        build(1);
        var first = client.connectAsync();
        nextConnection().expect("initialize");
        var second = client.restartAsync();
        nextConnection().initialize();
        done(second);
        assertThat(first).failsWithin(TIME_LIMIT);
        assertThat(newSession(EMPTY).id()).isEqualTo("s1");
    }

    @Test
    void aLimitMayBeForever() {
        builder.startTimeout(ChronoUnit.FOREVER.getDuration());
        open(1);
        assertThat(client.state()).isEqualTo(ClientState.READY);
    }
}
