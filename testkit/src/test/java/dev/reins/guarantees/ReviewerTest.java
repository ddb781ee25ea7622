package dev.reins.guarantees;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.Policy;
import dev.reins.client.Reviewer;
import dev.reins.client.Reviewer.Advice;
import dev.reins.client.Reviewer.Risk;
import dev.reins.client.Rule;
import dev.reins.client.json.Json;
import dev.reins.client.model.Decision.Decider;
import dev.reins.client.model.Event;
import dev.reins.client.model.Question;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The mode in which a reviewer stands between the rules and a person. */
class ReviewerTest extends PipedClient {
    private static final String MAKE = "{kind:'execute', rawInput:{command:'make'}}";

    @Test
    void theReviewerGrantsWhatNoRuleObjectsTo() {
        Reviewer reviewer = request -> new Reviewer.Verdict(Advice.ALLOW, Risk.LOW, request.command() + " only builds");
        builder.permissions(Policy.review(reviewer).withRules(List.of(Rule.command(Rule.Effect.ASK, "rm"))));
        start(1);
        assertThat(outcome(askPermission(MAKE))).isEqualTo("allow_once");
        assertThat(outcome(askPermission(MAKE.replace("make", "rm a")))).isEqualTo("reject_once");

        assertThat(deciders()).containsExactly(Decider.REVIEWER, Decider.NOBODY);
        assertThat(events(Event.QuestionResolved.class).getFirst().decision().reason())
                .isEqualTo("make only builds");
    }

    @ParameterizedTest
    @CsvSource({"ALLOW, MEDIUM", "DENY, LOW", "MANUAL, LOW"})
    void anyOtherVerdictGoesToThePersonWithItsReasons(Advice advice, Risk risk) {
        builder.permissions(Policy.review(request -> new Reviewer.Verdict(advice, risk, "It may deploy")))
                .attended();
        start(1);
        askPermission(MAKE);
        assertThat(((Question.Permission) question(1)).reason()).endsWith("risk: It may deploy");
    }

    @Test
    void soDoesAFailure() {
        builder.permissions(Policy.review(request -> {
                    throw new IOException("no answer in 10 s");
                }))
                .attended();
        start(1);
        askPermission(MAKE);
        assertThat(((Question.Permission) question(1)).reason()).isEqualTo("The reviewer failed: no answer in 10 s");
    }

    @Test
    void aCancelAnswersTheAgentAndStopsTheReviewer() {
        var began = new CompletableFuture<Void>();
        var stopped = new CompletableFuture<Void>();
        builder.permissions(Policy.review(request -> {
            began.complete(null);
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException e) {
                stopped.complete(null);
            }
            return new Reviewer.Verdict(Advice.ALLOW, Risk.LOW, "Too late");
        }));
        start(1);
        Json id = askPermission(MAKE);
        done(began);
        session.cancel();

        assertThat(outcome(id)).isEqualTo("cancelled");
        done(stopped);
        assertThat(deciders()).containsExactly(Decider.CANCEL);
    }
}
