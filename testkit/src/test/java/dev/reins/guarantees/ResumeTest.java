package dev.reins.guarantees;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.Session;
import dev.reins.client.Turn;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.json.Json;
import dev.reins.client.model.ClientState;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.testkit.Peer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Loading, resuming, forking and restarting. */
class ResumeTest extends PipedClient {
    private static final Json LOAD_ONLY = json("{agentCapabilities:{loadSession:true}}");

    private void replay(String sessionId) {
        Peer peer = agent.session(sessionId);
        peer.update("user_message_chunk", json("{messageId:'u', content:{type:'text', text:'go'}}"));
        peer.update("agent_message_chunk", json("{messageId:'a', content:{type:'text', text:'old'}}"));
    }

    private static String loading(int version) {
        return version == 1 ? "session/load" : "session/resume";
    }

    @BothVersions
    void replayedHistoryIsStateAndNotNewOutput(int version) {
        connect(version, CAPABLE);
        var loaded = client.loadSessionAsync("old", setup());
        Json request = agent.expect(loading(version));
        replay("old");
        agent.answer(request, Json.NULL);
        session = done(loaded);

        assertThat(request.at("params", "replayFrom")).isEqualTo(version == 2 ? json("{type:'start'}") : Json.ABSENT);
        assertThat(dialogue()).containsExactly("USER go", "AGENT old");
        assertThat(events(Event.Chunk.class)).isEmpty();
        Turn turn = prompt("more");
        agent.say("new");
        assertThat(finish(turn).text()).isEqualTo("new");
        assertThat(playback("old")).isEqualTo(session.state());
    }

    @Test
    void whatFollowsTheEndOfAReplayIsNewOutput() {
        connect(2, EMPTY);
        var loaded = client.loadSessionAsync("old", setup());
        Json request = agent.expect("session/resume");
        replay("old");
        agent.session("old").update("replay_complete", EMPTY);
        agent.session("old").say("live");
        agent.answer(request, EMPTY);
        done(loaded);
        assertThat(events(Event.MessageChunk.class))
                .extracting(Event.MessageChunk::text)
                .containsExactly("live");
    }

    @Test
    void replayedTurnsThatUseOneToolIdKeepACallEach() {
        connect(1, LOAD_ONLY);
        var loaded = client.loadSessionAsync("old", setup());
        Json request = agent.expect("session/load");
        for (String title : List.of("first", "second")) {
            agent.session("old").update("user_message_chunk", json("{content:{type:'text', text:'go'}}"));
            agent.session("old").update("tool_call", Json.object("toolCallId", "call_0", "title", title));
        }
        agent.answer(request, EMPTY);
        session = done(loaded);
        assertThat(entries(Entry.ToolCall.class))
                .extracting(Entry.ToolCall::title)
                .containsExactly("first", "second");
    }

    @BothVersions
    void aFailedLoadNeverBecomesANewSession(int version) {
        connect(version, CAPABLE);
        var loaded = client.loadSessionAsync("lost", setup());
        agent.fail(agent.expect(loading(version)), -32002, "Session not found");
        assertFails(loaded).hasMessageContaining("Session not found");
        assertThat(client.sessions()).isEmpty();
        assertThat(sent("session/new")).isEmpty();
    }

    @BothVersions
    void aSessionIsNotOpenedTwice(int version) {
        open(version, CAPABLE);
        assertFails(client.loadSessionAsync("s1", setup())).hasMessageContaining("open already");
    }

    @BothVersions
    void theLastWordsOfAClosedSessionAreNotAddedToItsReplay(int version) {
        open(version, CAPABLE);
        var closed = session.closeAsync();
        update("agent_message_chunk", "{messageId:'a', content:{type:'text', text:'old'}}");
        serve("session/close", EMPTY);
        done(closed);

        var loaded = client.loadSessionAsync("s1", setup());
        Json request = agent.expect(loading(version));
        replay("s1");
        agent.answer(request, EMPTY);
        assertThat(dialogue(done(loaded).state())).containsExactly("USER go", "AGENT old");
    }

    @BothVersions
    void aForkTakesTheHistoryThatComesBeforeItsId(int version) {
        open(version, CAPABLE);
        var forked = session.forkAsync(setup());
        Json request = agent.expect("session/fork");
        replay("copy");
        agent.answer(request, json("{sessionId:'copy'}"));

        assertThat(request.at("params", "sessionId").string()).isEqualTo("s1");
        assertThat(dialogue(done(forked).state())).containsExactly("USER go", "AGENT old");
        assertThat(playback("copy")).isEqualTo(done(forked).state());
        assertThat(dialogue()).isEmpty();
        assertThat(events(Event.Chunk.class)).isEmpty();
    }

    @BothVersions
    void aRestartResumesInPlaceAndResendsNothing(int version) {
        open(version, CAPABLE);
        Turn cutOff = prompt("go");
        session.prompt("queued");
        agent.say("partial");
        crash();
        assertFails(cutOff).isInstanceOf(AgentGoneException.class);
        assertFails(session.prompt("to nobody")).isInstanceOf(AgentGoneException.class);

        var restarted = client.restartAsync();
        nextConnection().initialize(CAPABLE);
        assertThat(serve("session/resume", EMPTY).get("sessionId").string()).isEqualTo("s1");
        done(restarted);
        assertThat(client.state()).isEqualTo(ClientState.READY);
        assertThat(dialogue()).containsExactly("USER go", "AGENT partial");
        assertThat(sent("session/prompt")).isEmpty();

        session.queue().resume();
        assertThat(nextPrompt()).isEqualTo("queued");
        agent.say("back");
        agent.end();
        assertThat(state().lastTurn().text()).isEqualTo("back");
        assertThat(playback("s1")).isEqualTo(session.state());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRestartsReplayMakesNoDuplicatesAndAnEmptyOneErasesNothing(boolean replays) {
        open(1, LOAD_ONLY);
        Turn turn = prompt("go");
        agent.say("old");
        finish(turn);
        crash();

        var restarted = client.restartAsync();
        nextConnection().initialize(LOAD_ONLY);
        Json request = agent.expect("session/load");
        if (replays) {
            replay("s1");
        }
        agent.answer(request, EMPTY);
        done(restarted);
        assertThat(dialogue()).containsExactly("USER go", "AGENT old");
        assertThat(journal("s1"))
                .filteredOn(traffic -> traffic.text().contains("\"old\""))
                .hasSize(1);
    }

    @BothVersions
    void aSessionThatCannotBeResumedKeepsItsContentAndTheOthersGoOn(int version) {
        open(version, CAPABLE);
        finish(prompt("go"));
        Session other = newSession(EMPTY);
        crash();

        var restarted = client.restartAsync();
        nextConnection().initialize(CAPABLE);
        agent.fail(agent.session("s1").expect("session/resume"), -32002, "Gone for good");
        serve("session/resume", EMPTY);
        assertFails(restarted).hasMessageContaining("Gone for good");
        assertFails(session.prompt("hello?")).hasMessageContaining("Gone for good");
        assertThat(dialogue()).containsExactly("USER go");
        other.prompt("hello");
        assertThat(nextPrompt()).isEqualTo("hello");
        assertThat(sent("session/new")).isEmpty();
    }

    @Test
    void aSessionClosedWhileItIsResumedStaysClosed() {
        open(1, CAPABLE);
        crash();
        var restarted = client.restartAsync();
        nextConnection().initialize(CAPABLE);
        Json request = agent.expect("session/resume");
        session.close();
        agent.answer(request, EMPTY);

        done(restarted);
        assertThat(sent("session/close")).hasSize(1);
        assertThat(client.sessions()).isEmpty();
        assertFails(session.prompt("go")).hasMessageContaining("closed");
    }

    @BothVersions
    void aSessionThatWasGivenUpWhileItOpenedIsClosed(int version) {
        connect(version, CAPABLE);
        client.newSessionAsync(setup()).cancel(true);
        agent.newSession(EMPTY);
        assertThat(serve("session/close", EMPTY)).isEqualTo(json("{sessionId:'s1'}"));
        assertThat(client.sessions()).isEmpty();
    }

    @BothVersions
    void signInIsTriedOnlyWhenTheAgentAsksForIt(int version) {
        connect(version, CAPABLE);
        var refused = client.newSessionAsync(setup());
        Json first = agent.next();
        assertThat(first.get("method").string()).isEqualTo("session/new");
        agent.fail(first, -32000, "Authentication required");
        assertFails(refused)
                .isInstanceOfSatisfying(
                        AgentErrorException.class,
                        error -> assertThat(error.needsSignIn()).isTrue());

        var signedIn = client.authenticateAsync("key");
        assertThat(serve(version == 1 ? "authenticate" : "auth/login", EMPTY)).isEqualTo(json("{methodId:'key'}"));
        done(signedIn);
        assertThat(newSession(EMPTY).id()).isEqualTo("s1");
    }
}
