package dev.reins.sessions.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.reins.client.json.Json;
import dev.reins.client.model.McpServer;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.Submission;
import dev.reins.sessions.SessionFixture;
import dev.reins.sessions.plan.AgentMatch;
import dev.reins.sessions.plan.CopyMode;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.store.history.Journal;
import dev.reins.store.history.JournalHeader;
import dev.reins.store.history.SavedQueue;
import dev.reins.store.history.SavedSession;
import dev.reins.store.history.Sender;
import dev.reins.testkit.Peer;
import dev.reins.testkit.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SessionOpenerTest {
    @TempDir
    Path home;

    private SessionFixture fixture;
    private SavedSession first;

    @BeforeEach
    void start() {
        fixture = new SessionFixture(home);
        first = fixture.save("one", peer -> {
            peer.open();
            play(peer, "ONE");
        });
    }

    /** The same ids in every process, as an agent that counts from one has them. */
    private static void play(Peer peer, String answer) {
        peer.update(
                "tool_call_update", Json.object("toolCallId", "t1", "title", "tool " + answer, "status", "completed"));
        peer.update(
                "agent_message_chunk",
                Json.object("messageId", "m1", "content", Json.object("type", "text", "text", answer)));
        peer.end();
    }

    private static Script loading(String replay, String answer) {
        return peer -> {
            peer.initialize(SessionFixture.LOADS);
            Json load = peer.expect("session/load");
            peer.session(load.at("params", "sessionId").string()).say(replay);
            peer.answer(load, Json.object());
            peer.awaitPrompt();
            play(peer, answer);
        };
    }

    @Test
    void aLimitInTheSettingsIsEnforcedWhenASessionOpens(@TempDir Path other) throws IOException {
        new SessionFixture(other, Clock.offset(Clock.systemUTC(), Duration.ofDays(-40))).save("40 days", "ok");
        Files.writeString(other.resolve("config.json"), "{\"storage\": {\"retention_days\": 30}}");

        SessionFixture limited = new SessionFixture(other);
        SavedSession fresh = limited.save("go", "ok");
        assertThat(limited.history.list()).containsExactly(fresh);
    }

    @Test
    void aResumedSessionHoldsEachTurnOnceInOneJournal() {
        OpenSession open = fixture.turn(fixture.resuming(first, loading("REPLAYED", "TWO")), "two");

        assertThat(open.session().state().lastTurn().text()).isEqualTo("TWO");
        assertThat(open.inherited()).isEqualTo(3);
        assertThat(fixture.said(first.id())).containsExactly("one", "tool ONE", "ONE", "two", "tool TWO", "TWO");
        assertThat(fixture.state(first.id())).isEqualTo(open.session().state());
        assertThat(fixture.file(first.id())).content().doesNotContain("REPLAYED");
        assertThat(fixture.history.list())
                .singleElement()
                .extracting(SavedSession::title)
                .isEqualTo("one");
    }

    /** The header and the four records of the opening come before the first prompt. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void aSessionThatWasKilledBeforeItsOpeningWasSavedStartsOver(int lines) throws IOException {
        SavedSession cut = cutTo(first, lines);

        fixture.turn(fixture.resuming(cut, SessionFixture.answering("TWO")), "two");

        assertThat(fixture.said(cut.id())).containsExactly("two", "TWO");
    }

    @Test
    void aCopyThatWasKilledHalfwayNeverGoesOnInTheOriginalsAgentSession() throws IOException {
        Script forking = peer -> {
            peer.initialize();
            peer.answer(peer.expect("session/new"), Json.object("sessionId", "s2"));
            peer.awaitPrompt();
            peer.end();
        };
        String id = fixture.turn(fixture.plan(first, CopyMode.CONTEXT_FORK, AgentMatch.SAME, forking), "two")
                .savedId();
        SavedSession cut = cutTo(fixture.history.find(id), 7);

        assertThatThrownBy(() -> fixture.turn(fixture.resuming(cut, loading("", "THREE")), "three"))
                .hasMessageContaining("lost the agent's id");
    }

    private SavedSession cutTo(SavedSession session, int lines) throws IOException {
        Path journal = fixture.file(session.id());
        Files.write(journal, Files.readAllLines(journal).subList(0, lines));
        Files.delete(journal.resolveSibling("meta.json"));
        return fixture.history.find(session.id());
    }

    @Test
    void aSavedPromptThatLostItsSecretGoesOutOnlyAfterAnEdit() {
        fixture.workbench.masker().remember("sk-madeup-9f8e7d6c5b4a");
        try (Journal journal = fixture.history.reopen(first, first.header())) {
            journal.queue()
                    .save(List.of(new SavedQueue.SavedPrompt(
                            Prompt.of("use sk-madeup-9f8e7d6c5b4a"), Sender.OWNER, false, false)));
        }
        SessionPlan plan = fixture.resuming(first, loading("", "DONE"));
        try (SessionHost live = new SessionHost(fixture.workbench, Face.CHAT, builder -> builder)) {
            LocalSession session = live.add(plan);
            session.openNow();

            session.prompts().resume(Sender.OWNER);
            Submission saved = session.status().waiting().getFirst();
            assertThat(saved.prompt()).isEqualTo(Prompt.of("use ***"));
            assertThat(saved.state()).isEqualTo(Submission.State.UNCONFIRMED);

            session.prompts().edit(saved.id(), "use the other key", List.of(), Sender.OWNER);
            session.prompts().resume(Sender.OWNER);
            await().until(() -> session.state().entries().toString().contains("DONE"));
            assertThat(session.state().entries().toString())
                    .contains("use the other key")
                    .doesNotContain("***");
        }
    }

    @Test
    void aReplayRightBehindTheAnswerToTheLoadIsDroppedToo() {
        fixture.turn(
                fixture.resuming(first, peer -> {
                    peer.initialize(SessionFixture.LOADS);
                    Json answer = Json.object(
                            "jsonrpc", "2.0", "id", peer.expect("session/load").get("id"), "result", Json.object());
                    peer.write(answer + "\n" + """
                    {"jsonrpc":"2.0","method":"session/update","params":{"sessionId":"s1","update":\
                    {"sessionUpdate":"agent_message_chunk","content":{"type":"text","text":"REPLAYED"}}}}
                    """);
                    peer.awaitPrompt();
                    play(peer, "TWO");
                }),
                "two");

        assertThat(fixture.file(first.id())).content().contains("TWO").doesNotContain("REPLAYED");
    }

    @Test
    void aBriefingThatTheAgentTurnedAwayIsGivenAgain() {
        assertThatThrownBy(() -> fixture.turn(
                        fixture.plan(
                                first,
                                CopyMode.NO,
                                AgentMatch.OTHER,
                                peer -> peer.fail(peer.open(), -32000, "Sign in")),
                        "two"))
                .hasMessageContaining("Sign in");
        SavedSession copy = fixture.history.list().getFirst();
        fixture.turn(fixture.resuming(copy, loading("", "TWO")), "two");

        assertThat(fixture.state(copy.id()).entries())
                .filteredOn(entry -> entry.toString().contains("<earlier_conversation"))
                .hasSize(2);
    }

    @Test
    void aTurnThatWasTornByAKillIsEndedAndTheNextFollows() throws IOException {
        String whole = Files.readString(fixture.file(first.id()));
        Files.writeString(fixture.file(first.id()), whole.substring(0, whole.indexOf("stopReason")));

        OpenSession open = fixture.turn(fixture.resuming(fixture.history.find(first.id()), loading("", "TWO")), "two");

        assertThat(fixture.said(first.id()))
                .hasSize(7)
                .startsWith("one", "tool ONE", "ONE")
                .endsWith("two", "tool TWO", "TWO")
                .element(3)
                .asString()
                .contains("cut off");
        assertThat(open.inherited()).isEqualTo(4);
        assertThat(fixture.state(first.id())).isEqualTo(open.session().state());
    }

    @Test
    void aFailedLoadChangesNothingAndFreesTheSession() throws IOException {
        String before = Files.readString(fixture.file(first.id()));
        Script refusing = peer -> {
            peer.initialize(SessionFixture.LOADS);
            peer.fail(peer.expect("session/load"), -32002, "No such session");
        };

        assertThatThrownBy(() -> fixture.turn(fixture.resuming(first, refusing), "two"))
                .hasMessageContainingAll("No such session", "--context-fork");
        assertThatThrownBy(() -> fixture.turn(fixture.resuming(first, Peer::initialize), "two"))
                .hasMessageContainingAll("cannot load", "--context-fork");
        assertThat(fixture.file(first.id())).hasContent(before);
        assertThat(fixture.history.list()).containsExactly(first);
    }

    @Test
    void aNativeForkIsAWholeSessionOfItsOwn() {
        Script forking = peer -> {
            peer.initialize(Json.object(
                    "agentCapabilities", Json.object("sessionCapabilities", Json.object("fork", Json.object()))));
            Json fork = peer.expect("session/fork");
            assertThat(fork.at("params", "sessionId").string()).isEqualTo("s1");
            peer.session("copy").say("REPLAYED");
            peer.answer(fork, Json.object("sessionId", "copy"));
            assertThat(peer.awaitPrompt().at("params", "prompt").items()).hasSize(1);
            play(peer, "TWO");
        };
        OpenSession open = fixture.turn(fixture.plan(first, CopyMode.FORK, AgentMatch.SAME, forking), "two");
        assertThat(fixture.said(first.id())).hasSize(3);
        fixture.history.delete(first, () -> {});

        assertThat(fixture.said(open.savedId()))
                .containsExactly(
                        "one",
                        "tool ONE",
                        "ONE",
                        "A fork of session " + first.shortId() + ".",
                        "two",
                        "tool TWO",
                        "TWO");
        assertThat(fixture.state(open.savedId()))
                .isEqualTo(open.session().state())
                .extracting(SessionState::id)
                .isEqualTo("copy");
        assertThat(fixture.history.find(open.savedId()).header().origin())
                .isEqualTo(new JournalHeader.Origin(first.id(), false, 0));
    }

    private SavedSession handOver(
            SavedSession from, CopyMode copy, AgentMatch match, String prompt, List<String> sent) {
        return fixture.history.find(fixture.turn(
                        fixture.plan(from, copy, match, peer -> {
                            peer.open()
                                    .at("params", "prompt")
                                    .items()
                                    .forEach(block -> sent.add(block.get("text").string()));
                            play(peer, prompt.toUpperCase(Locale.ROOT));
                        }),
                        prompt)
                .savedId());
    }

    @Test
    void withoutANativeForkTheCopyIsLabelledAndBriefed() {
        List<String> sent = new CopyOnWriteArrayList<>();
        SavedSession fork = handOver(first, CopyMode.FORK, AgentMatch.SAME, "two", sent);

        assertThat(sent).hasSize(2).endsWith("two").first().asString().contains("User: one", "tool ONE", "Agent: ONE");
        assertThat(fixture.said(fork.id()).get(3)).contains("context fork", first.shortId());
        assertThat(fork.title()).isEqualTo("one");
    }

    @Test
    void aSecondHandOverBriefsEachTurnOnce() {
        List<String> sent = new CopyOnWriteArrayList<>();
        SavedSession second = handOver(first, CopyMode.NO, AgentMatch.OTHER, "two", new CopyOnWriteArrayList<>());
        handOver(second, CopyMode.NO, AgentMatch.OTHER, "three", sent);

        assertThat(sent.getFirst())
                .containsOnlyOnce("User: one")
                .containsOnlyOnce("Agent: ONE")
                .contains("User: two", "Agent: TWO");
        assertThat(fixture.history.list()).hasSize(3);
    }

    @Test
    void aBriefingThatASlashCommandPutOffIsGivenOnceLater() {
        List<String> sent = new CopyOnWriteArrayList<>();
        SavedSession second = handOver(first, CopyMode.NO, AgentMatch.OTHER, "/init now", sent);
        assertThat(sent).containsExactly("/init now");

        fixture.turn(fixture.resuming(second, loading("", "TWO")), "two");
        fixture.turn(fixture.resuming(second, loading("", "THREE")), "three");
        assertThat(fixture.file(second.id()))
                .content()
                .containsOnlyOnce("<earlier_conversation")
                .containsSubsequence("<earlier_conversation", "TWO");
    }

    @Test
    void sessionsShareAnAgentOnlyUnderEqualRecipes() {
        try (SessionHost live = fixture.live()) {
            AgentProcess broad = live.add(fixture.plan(Peer::initialize)).process();
            assertThat(live.add(fixture.plan(Peer::initialize)).process()).isSameAs(broad);

            fixture.servers = List.of(new McpServer.Stdio("db", "db", List.of(), Map.of("ROLE", "reader")));
            AgentProcess reader = live.add(fixture.plan(Peer::initialize)).process();
            fixture.servers = List.of(new McpServer.Stdio("db", "db", List.of(), Map.of("ROLE", "admin")));
            assertThat(List.of(
                            broad,
                            reader,
                            live.add(fixture.plan(Peer::initialize)).process()))
                    .doesNotHaveDuplicates();
        }
    }
}
