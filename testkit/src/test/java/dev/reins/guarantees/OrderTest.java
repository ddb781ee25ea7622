package dev.reins.guarantees;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.Policy;
import dev.reins.client.Session;
import dev.reins.client.Turn;
import dev.reins.client.json.Json;
import dev.reins.client.model.Activity;
import dev.reins.client.model.Answer;
import dev.reins.client.model.ClientState;
import dev.reins.client.model.Event;
import dev.reins.client.model.Question;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.Submission;
import dev.reins.testkit.Peer;
import dev.reins.testkit.ScriptedAgent;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What comes early, late or for another session. */
class OrderTest extends PipedClient {
    @BothVersions
    void updatesBeforeTheReplyThatNamesTheirSessionAreHeldForIt(int version) {
        connect(version, EMPTY);
        var first = client.newSessionAsync(setup());
        var second = client.newSessionAsync(setup());
        Json firstRequest = agent.expect("session/new");
        agent.session("b").say("for b");
        agent.session("a").say("for a");
        serve("session/new", json("{sessionId:'b'}"));
        agent.answer(firstRequest, json("{sessionId:'a'}"));

        assertThat(dialogue(done(first).state())).containsExactly("AGENT for a");
        assertThat(dialogue(done(second).state())).containsExactly("AGENT for b");
    }

    @BothVersions
    void aTurnNeverCompletesAheadOfItsUpdates(int version) {
        Turn turn = start(version);
        StringBuilder printed = new StringBuilder();
        session.on(Event.MessageChunk.class, chunk -> printed.append(chunk.text()));
        for (int i = 0; i < 500; i++) {
            agent.say("ab");
        }
        assertThat(finish(turn).text()).isEqualTo("ab".repeat(500));
        assertThat(printed).hasToString("ab".repeat(500));
    }

    @BothVersions
    void updatesAfterTheTurnsEndAreApplied(int version) {
        Turn turn = start(version);
        agent.say("early ");
        finish(turn);
        agent.say("late");
        assertThat(state().lastTurn().text()).isEqualTo("early late");
        assertThat(state().activity()).isEqualTo(Activity.IDLE);
    }

    @Test
    void closingLetsTheAgentsLastWordsIn() {
        build(1, ScriptedAgent.playing(peer -> {
            peer.open();
            peer.end();
            peer.linger();
            peer.say("last words");
        }));
        client.connect();
        session = client.newSession(workspace);
        session.prompt("go").await();
        client.close();
        assertThat(session.state().lastTurn().text()).isEqualTo("last words");
    }

    @BothVersions
    void aRequestBeforeTheHandshakesReplyIsAnswered(int version) {
        build(version);
        var connected = client.connectAsync();
        nextConnection();
        assertThat(outcome(agent.ask(PERMISSION, json("{options:[]}")))).isEqualTo("cancelled");
        assertThat(errorCode(agent.call("fs/read_text_file", json("{path:'x'}"))))
                .isEqualTo(-32602);
        agent.initialize();
        assertThat(done(connected).protocol()).isEqualTo(version);
    }

    @Test
    void aRequestWhileTheSessionOpensIsServed() throws IOException {
        Files.writeString(workspace.resolve("rules"), "be brief");
        builder.permissions(Policy.all());
        connect(1, EMPTY);
        var opened = client.newSessionAsync(setup());
        Peer unnamed = agent.session("s1");
        Json request = agent.expect("session/new");

        assertThat(unnamed.result("fs/read_text_file", json("{path:'rules'}"))).isEqualTo(json("{content:'be brief'}"));
        assertThat(unnamed.requestPermission(EMPTY)).isEqualTo("allow_once");
        agent.answer(request, json("{sessionId:'s1'}"));
        assertThat(done(opened).id()).isEqualTo("s1");
    }

    @BothVersions
    void aRequestAfterTheTurnIsStillPutToThePerson(int version) {
        builder.attended();
        finish(start(version));
        Json id = askPermission("{}");
        client.answer(question(1), Answer.accept());
        assertThat(outcome(id)).isEqualTo("allow_once");
    }

    @BothVersions
    void whatNamesAnUnknownSessionTouchesNoOther(int version) {
        builder.permissions(Policy.all());
        start(version);
        SessionState before = state();
        Peer stranger = agent.session("stranger");
        stranger.say("not yours");
        stranger.notify("_vendor/note", json("{sessionId:'stranger'}"));

        assertThat(stranger.requestPermission(EMPTY)).isEqualTo("cancelled");
        assertThat(errorCode(stranger.call("fs/write_text_file", json("{path:'f', content:''}"))))
                .isEqualTo(-32602);
        assertThat(state()).isEqualTo(before);
        assertThat(journal("s1")).noneMatch(traffic -> traffic.text().contains("stranger"));
    }

    @BothVersions
    void manySessionsRunAtOnceAndEachGetsItsOwn(int version) {
        connect(version, EMPTY);
        List<Session> sessions =
                Stream.generate(() -> newSession(EMPTY)).limit(20).toList();
        List<Turn> turns = sessions.stream().map(each -> each.prompt("go")).toList();
        List<Peer> peers =
                sessions.stream().map(each -> agent.session(each.id())).toList();
        peers.forEach(Peer::awaitPrompt);
        peers.forEach(peer -> peer.say("I am "));
        peers.reversed().forEach(peer -> peer.say(peer.sessionId()));
        peers.reversed().forEach(Peer::end);

        for (int i = 0; i < 20; i++) {
            assertThat(turns.get(i).await().text())
                    .isEqualTo("I am " + sessions.get(i).id());
        }
        assertThat(client.sessions()).isEqualTo(sessions);
    }

    @BothVersions
    void cancellingOneSessionLeavesAnotherAndItsQuestionAlone(int version) {
        builder.attended();
        Turn cancelled = start(version);
        Session other = newSession(EMPTY);
        Turn going = other.prompt("go on");
        agent.awaitPrompt();
        Json id = askPermission("{}");
        Question question = question(1);

        session.cancel();
        agent.session("s1").end("cancelled");
        assertThat(cancelled.await().stopReason()).isEqualTo(StopReason.CANCELLED);
        assertThat(session.questions()).isEmpty();
        assertThat(other.answer(question, Answer.accept())).isTrue();
        assertThat(outcome(id)).isEqualTo("allow_once");
        assertThat(finish(going).stopReason()).isEqualTo(StopReason.END_TURN);
    }

    @Test
    void aV2TurnOutlastsTheReplyToItsPrompt() {
        Turn turn = start(2);
        assertThat(state().activity()).isEqualTo(Activity.RUNNING);
        assertThat(turn.submission().state()).isEqualTo(Submission.State.ACCEPTED);
        update("state_update", "{state:'requires_action'}");
        assertThat(state().activity()).isEqualTo(Activity.NEEDS_USER);
        agent.say("done");
        assertThat(finish(turn).text()).isEqualTo("done");
    }

    @Test
    void aStaleIdleReportDoesNotEndTheNextTurn() {
        finish(start(2));
        Turn turn = session.prompt("next");
        agent.end();
        agent.awaitPrompt();
        agent.say("answer");
        assertThat(finish(turn).text()).isEqualTo("answer");
    }

    @Test
    void aV2TurnThatEndsBeforeItsPromptIsAnsweredStillEnds() {
        open(2);
        Turn turn = session.prompt("go");
        Json request = agent.expect("session/prompt");
        update("user_message", "{messageId:'u', content:[{type:'text', text:'go'}]}");
        agent.end("refusal");
        agent.answer(request, json("{messageId:'u'}"));
        assertThat(turn.await(Duration.ofSeconds(10)).stopReason()).isEqualTo(StopReason.REFUSAL);
    }

    @Test
    void workThatTheAgentBeginsByItselfIsATurnAndPromptsWaitForIt() {
        open(2);
        update("state_update", "{state:'running'}");
        sync();
        assertThat(client.state()).isEqualTo(ClientState.BUSY);
        Turn turn = session.prompt("mine");
        assertThat(sent("session/prompt")).isEmpty();
        agent.end();
        assertThat(nextPrompt()).isEqualTo("mine");
        assertThat(finish(turn).empty()).isTrue();
    }
}
