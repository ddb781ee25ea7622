package dev.reins.store.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.reins.automation.audit.AuditEntry;
import dev.reins.automation.audit.Auditor;
import dev.reins.client.Policy;
import dev.reins.client.Session;
import dev.reins.client.Turn;
import dev.reins.client.json.Json;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Question;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the conversation keeps of stopped turns and of answers, live and when it is read back. */
class WhatHappenedTest {
    private static final Json FORM = Json.parse("""
            {"sessionId": "s1", "mode": "form", "message": "Release?", "requestedSchema": {"properties": {
              "step": {"type": "string", "title": "Step", "description": "How far?", "oneOf": [{"const": "m", "title": "Minor"}]},
              "sign": {"type": "boolean", "default": true},
              "pin": {"type": "string", "_meta": {"codex": {"isSecret": true}}}}}}""");

    private HistoryFixture scratch;

    @BeforeEach
    void start(@TempDir Path home) {
        scratch = new HistoryFixture(home);
        scratch.attended = true;
    }

    private static Question question(Session session) {
        return await().atMost(Duration.ofSeconds(30))
                .until(session::questions, open -> !open.isEmpty())
                .getFirst();
    }

    @ParameterizedTest
    @CsvSource({
        "1, cancelled, The turn was cancelled.",
        "2, cancelled, The turn was cancelled.",
        "1, max_tokens, Stopped early: the model reached its token limit.",
        "2, refusal, Stopped early: the agent refused to go on."
    })
    void aStoppedTurnStaysMarkedBehindLaterOnes(int version, String reason, String mark) {
        scratch.protocol = version;
        HistoryFixture.Recorded open;
        try (var connection = scratch.connect(peer -> {
            peer.open();
            peer.say("ONE");
            peer.end(reason);
            peer.awaitPrompt();
            peer.say("TWO");
            peer.end();
        })) {
            open = connection.open();
            open.session().prompt("one").await();
            open.session().prompt("two").await();
        }

        assertThat(scratch.said(open.savedId())).containsExactly("one", "ONE", mark, "two", "TWO");
        assertThat(scratch.state(open.savedId())).isEqualTo(open.session().state());
    }

    @Test
    void aFormStaysWithItsAnswersAndItsWindowButNotItsSecret() {
        HistoryFixture.Recorded open;
        try (var connection = scratch.connect(peer -> {
            peer.initialize(
                    Json.object("agentInfo", Json.object("name", "@agentclientprotocol/codex-acp", "version", "1")));
            peer.newSession();
            peer.awaitPrompt();
            peer.call("elicitation/create", FORM);
            peer.call("elicitation/create", FORM);
            peer.ask("elicitation/create", FORM);
            peer.expect("session/cancel");
            peer.end("cancelled");
        })) {
            open = connection.open();
            Session session = open.session();
            Turn turn = session.prompt("go");
            Answer answer = Answer.accept(Map.of("step", "m", "pin", "zq7"));
            scratch.environment.masker().rememberAnswer(question(session), answer);
            session.answer(question(session), answer, "page");
            session.answer(question(session), Answer.decline(), "guest Ada (g1)");
            question(session);
            turn.cancel();
            turn.await();
        }

        List<Entry> entries = open.session().state().entries();
        assertThat(entries.subList(1, entries.size()))
                .map(Entry.Notice.class::cast)
                .extracting(Entry.Notice::title, Entry.Notice::description)
                .containsExactly(
                        tuple("Release?", "answered on the page\nStep (How far?): Minor\nsign: yes\npin: ***"),
                        tuple("Release?", "declined by guest Ada (g1)"),
                        tuple("Release?", "not answered"),
                        tuple("The turn was cancelled.", null));
        assertThat(scratch.state(open.savedId()).entries()).isEqualTo(entries);
        assertThat(scratch.file(open.savedId())).content().doesNotContain("zq7");
        Auditor auditor = new Auditor(UserContent::text);
        scratch.history.visit(open.savedId(), auditor::read);
        assertThat(auditor.trail()).map(AuditEntry::details).contains("answered by a person: on the page");
    }

    @Test
    void aPermissionKeepsTheWindowThatGaveIt() {
        HistoryFixture.Recorded open;
        try (var connection = scratch.connect(peer -> {
            peer.open();
            peer.requestPermission(Json.object("toolCallId", "t", "title", "Run"), "allow_once", "reject_once");
            peer.end();
        })) {
            open = connection.open();
            open.session().setPermissions(Policy.ask());
            Turn turn = open.session().prompt("go");
            open.session().answer(question(open.session()), Answer.accept(), "peer p1");
            turn.await();
        }

        assertThat(scratch.history.read(scratch.history.find(open.savedId())).decisions())
                .extracting(PermissionRecord::granted, PermissionRecord::window)
                .containsExactly(tuple(true, "peer p1"));
    }
}
