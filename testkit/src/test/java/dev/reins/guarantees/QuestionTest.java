package dev.reins.guarantees;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.Turn;
import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Activity;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Decision.Decider;
import dev.reins.client.model.Question;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A question is resolved exactly once. */
class QuestionTest extends PipedClient {
    @BeforeEach
    void attend() {
        builder.attended();
    }

    @BothVersions
    void questionsQueueByRequestNotByToolCall(int version) {
        start(version);
        Json first = askPermission("{toolCallId:'same'}");
        Json second = askPermission("{toolCallId:'same'}");
        Question oldest = question(2);
        assertThat(session.activity()).isEqualTo(Activity.NEEDS_USER);

        client.answer(session.questions().getLast(), Answer.decline());
        assertThat(outcome(second)).isEqualTo("reject_once");
        assertThat(session.activity()).isEqualTo(Activity.NEEDS_USER);
        client.answer(oldest, Answer.accept());
        assertThat(outcome(first)).isEqualTo("allow_once");
        assertThat(session.activity()).isEqualTo(Activity.RUNNING);
    }

    @BothVersions
    void ofManyAnswersAtOnceOneCounts(int version) {
        start(version);
        Json id = askPermission("{}");
        Question question = question(1);
        List<CompletableFuture<Boolean>> answers = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> client.answer(question, Answer.accept()),
                        task -> Thread.ofVirtual().start(task)))
                .limit(8)
                .toList();

        assertThat(answers.stream().map(PipedClient::done)).containsOnlyOnce(true);
        assertThat(deciders()).containsExactly(Decider.PERSON);
        assertThat(repliesTo(id)).hasSize(1);
    }

    @BothVersions
    void cancelAnswersEveryOpenRequestAndThoseThatCrossIt(int version) {
        Turn turn = start(version);
        Json permission = askPermission("{}");
        Json form = agent.ask("elicitation/create", json("{mode:'form', message:'?', requestedSchema:{}}"));
        Json write = agent.ask("fs/write_text_file", json("{path:'a', content:''}"));
        Question question = question(3);
        session.cancel();

        assertThat(agent.expect("session/cancel").get("params")).isEqualTo(json("{sessionId:'s1'}"));
        assertThat(outcome(permission)).isEqualTo("cancelled");
        assertThat(agent.replyTo(form).get("result")).isEqualTo(json("{action:'cancel'}"));
        assertThat(errorCode(agent.replyTo(write))).isNotNull();
        assertThat(outcome(askPermission("{}"))).isEqualTo("cancelled");
        assertThat(client.answer(question, Answer.accept())).isFalse();
        agent.end("cancelled");
        assertThat(turn.await().declined()).isEmpty();
    }

    @BothVersions
    void theTurnsEndResolvesItsQuestions(int version) {
        Turn turn = start(version);
        Json id = askPermission("{}");
        question(1);
        finish(turn);
        assertThat(session.activity()).isEqualTo(Activity.IDLE);
        assertThat(outcome(id)).isEqualTo("cancelled");
        assertThat(deciders()).containsExactly(Decider.TURN_END);
    }

    @Test
    void aQuestionThatTheTurnsEndOvertakesIsNotLeftOpen() {
        open(1);
        Turn turn = session.prompt("go");
        Json ask =
                Json.object("jsonrpc", "2.0", "id", "q", "method", PERMISSION, "params", agent.permissionParams(EMPTY));
        Json end = json("{jsonrpc:'2.0', result:{stopReason:'end_turn'}}")
                .with("id", agent.expect("session/prompt").get("id"));
        agent.write(Json.array(ask, end) + "\n");
        turn.await();
        assertThat(outcome(Json.of("q"))).isEqualTo("cancelled");
        assertThat(deciders()).containsExactly(Decider.TURN_END);
    }

    @BothVersions
    void questionsLeftOpenDoNotDisturbTheNextPrompt(int version) {
        Turn first = start(version);
        Turn second = session.prompt("second");
        askPermission("{}");
        askPermission("{}");
        question(2);
        agent.say("one");
        assertThat(finish(first).text()).isEqualTo("one");
        assertThat(client.questions()).isEmpty();

        assertThat(nextPrompt()).isEqualTo("second");
        agent.say("two");
        assertThat(finish(second).text()).isEqualTo("two");
    }

    @BothVersions
    void theAgentCanWithdrawARequest(int version) {
        start(version);
        Json id = askPermission("{}");
        Question question = question(1);
        agent.notify("$/cancel_request", Json.object("requestId", id));

        assertThat(errorCode(agent.replyTo(id))).isEqualTo(-32800);
        assertThat(client.answer(question, Answer.accept())).isFalse();
        assertThat(deciders()).containsExactly(Decider.AGENT);
        assertThat(repliesTo(id)).hasSize(1);
    }

    @BothVersions
    void withdrawingAnAnsweredRequestChangesNothing(int version) {
        start(version);
        Json id = askPermission("{}");
        client.answer(question(1), Answer.accept());
        agent.notify("$/cancel_request", Json.object("requestId", id));
        assertThat(deciders()).containsExactly(Decider.PERSON);
        assertThat(repliesTo(id)).hasSize(1);
    }

    @BothVersions
    void theAgentsDeathResolvesItsQuestions(int version) {
        Turn turn = start(version);
        askPermission("{}");
        Question question = question(1);
        agent.hangUp();
        assertFails(turn).isInstanceOf(AgentGoneException.class);
        assertThat(client.answer(question, Answer.accept())).isFalse();
        assertThat(session.activity()).isEqualTo(Activity.IDLE);
    }

    @Test
    void anAnsweringFunctionIsInterruptedWhenItsQuestionGoes() {
        var thinking = new CompletableFuture<Boolean>();
        var interrupted = new CompletableFuture<Boolean>();
        builder.answerWith(question -> {
            thinking.complete(true);
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException e) {
                interrupted.complete(true);
            }
            return Answer.accept();
        });
        start(1);
        Json id = askPermission("{}");
        done(thinking);
        session.cancel();
        assertThat(done(interrupted)).isTrue();
        assertThat(outcome(id)).isEqualTo("cancelled");
    }

    @Test
    void anAnsweringFunctionThatFailsInAnyWaySaysNo() {
        builder.answerWith(question -> switch (question.title()) {
            case "exception" -> throw new IllegalStateException("expected by the test");
            case "error" -> throw new NoClassDefFoundError("expected by the test");
            case "misfit" -> new Answer.Choose("no such option");
            default -> null;
        });
        start(1);
        for (String title : List.of("exception", "error", "misfit", "null")) {
            assertThat(outcome(askPermission("{title:'" + title + "'}")))
                    .as(title)
                    .isEqualTo("reject_once");
        }
    }

    private List<Json> repliesTo(Json id) {
        sync();
        return agent.received().stream()
                .filter(message ->
                        message.get("method").isAbsent() && message.get("id").equals(id))
                .toList();
    }

    @Test
    void anotherClientsQuestionWithTheSameIdSettlesNothing() {
        start(1);
        askPermission("{title:'Delete everything'}");
        Question own = question(1);
        try (PipedClient other = new PipedClient()) {
            other.workspace = workspace;
            other.builder.attended();
            other.start(1);
            other.askPermission("{title:'Read a file'}");
            Question foreign = other.question(1);
            assertThat(foreign.id()).isEqualTo(own.id());
            assertThat(client.answer(foreign, Answer.accept())).isFalse();
        }
        assertThat(session.questions()).containsExactly(own);
    }
}
