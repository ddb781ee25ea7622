package dev.reins.guarantees;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.PermissionInterceptor;
import dev.reins.client.Policy;
import dev.reins.client.Rule;
import dev.reins.client.json.Json;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Decision.Decider;
import dev.reins.client.model.Event;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Code that decides requests for permission. */
class PermissionInterceptorTest extends PipedClient {
    private static final Optional<Answer> YES = Optional.of(Answer.accept());
    private static final Optional<Answer> NO = Optional.of(Answer.decline());

    private final List<String> calls = new CopyOnWriteArrayList<>();

    private Json ask(String command) {
        return askPermission(
                "{toolCallId:'" + command + "', kind:'execute', rawInput:{command:'" + command + "'}}",
                "allow_once",
                "allow_always",
                "reject_once");
    }

    private Json write(Path file) {
        return agent.call(
                "fs/write_text_file", Json.object("sessionId", "s1", "path", file.toString(), "content", "x"));
    }

    private List<String> decisions() {
        return events(Event.QuestionResolved.class).stream()
                .map(event -> event.decision().by() + " " + event.decision().reason())
                .toList();
    }

    @BothVersions
    void theFirstAnswerDecidesAndWhatAllPassGoesToThePolicy(int version) {
        builder.permissions(Policy.ask()
                        .withRules(List.of(
                                Rule.command(Rule.Effect.ALLOW, "make"), Rule.command(Rule.Effect.ALLOW, "ls"))))
                .interceptPermissions("first", request -> request.command().equals("make") ? NO : Optional.empty())
                .interceptPermissions(
                        "second", request -> request.command().matches("make|pwd") ? YES : Optional.empty());
        start(version);
        assertThat(Stream.of("make", "pwd", "ls", "date").map(command -> outcome(ask(command))))
                .containsExactly("reject_once", "allow_once", "allow_once", "reject_once");
        assertThat(decisions()).startsWith("INTERCEPTOR first", "INTERCEPTOR second");
        assertThat(deciders()).endsWith(Decider.RULE, Decider.NOBODY);
        assertThat(playback("s1")).isEqualTo(state());
    }

    @Test
    void noYesGetsPastADenyRuleAnAskRuleOrTheModeNone() {
        builder.attended()
                .permissions(Policy.ask()
                        .withRules(List.of(Rule.command(Rule.Effect.DENY, "rm"), Rule.command(Rule.Effect.ASK, "git"))))
                .interceptPermissions("eager", request -> Optional.of(new Answer.Choose("allow_always")));
        start(1);
        assertThat(outcome(ask("rm"))).isEqualTo("reject_once");
        assertThat(outcome(ask("ls"))).isEqualTo("allow_once");
        Json asked = ask("git");
        client.answer(question(1), Answer.decline());
        assertThat(outcome(asked)).isEqualTo("reject_once");
        session.setPermissions(Policy.none());
        assertThat(outcome(ask("pwd"))).isEqualTo("reject_once");
        assertThat(deciders()).containsExactly(Decider.RULE, Decider.INTERCEPTOR, Decider.PERSON, Decider.POLICY);
    }

    static Stream<PermissionInterceptor> faults() {
        return Stream.of(
                request -> {
                    throw new Exception("down");
                },
                request -> {
                    throw new StackOverflowError();
                },
                request -> null,
                request -> Optional.of(new Answer.Choose("not offered")));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aFaultRefusesWhatAllOthersWouldGrant(PermissionInterceptor faulty) {
        builder.permissions(Policy.all())
                .interceptPermissions("faulty", faulty)
                .interceptPermissions("eager", request -> YES);
        start(1);
        assertThat(outcome(ask("ls"))).isEqualTo("reject_once");
        assertThat(errorCode(write(workspace.resolve("a")))).isNotNull();
        assertThat(errorCode(agent.call("terminal/create", json("{sessionId:'s1', command:'touch', args:['a']}"))))
                .isNotNull();
        assertThat(workspace.resolve("a")).doesNotExist();
        assertThat(decisions()).hasSize(3).allMatch(decision -> decision.startsWith("INTERCEPTOR faulty failed"));
    }

    @Test
    void aCancelInterruptsAnInterceptorWhoseLateYesGrantsNothing() {
        builder.permissions(Policy.all()).interceptPermissions("slow", request -> {
            calls.add("entered");
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException e) {
                calls.add("interrupted");
            }
            return YES;
        });
        start(1);
        Json asked = ask("ls");
        eventually(() -> assertThat(calls).contains("entered"));
        session.cancel();
        assertThat(outcome(asked)).isEqualTo("cancelled");
        eventually(() -> assertThat(calls).contains("interrupted"));
        assertThat(deciders()).containsExactly(Decider.CANCEL);
    }

    @Test
    void aWriteThatAGrantCoversIsStillSeenAndNoPersonIsAskedTwice() {
        builder.answerWith(question -> Answer.accept())
                .interceptPermissions(
                        "keeper",
                        request -> "fs/write_text_file".equals(request.tool())
                                        && request.paths().stream()
                                                .anyMatch(place -> place.path().endsWith("kept"))
                                ? NO
                                : Optional.empty());
        start(1);
        assertThat(outcome(askPermission(
                        "{toolCallId:'t', kind:'edit', rawInput:{paths:['kept', 'free']}}", "allow_once")))
                .isEqualTo("allow_once");
        write(workspace.resolve("kept"));
        write(workspace.resolve("free"));
        assertThat(workspace.resolve("kept")).doesNotExist();
        assertThat(workspace.resolve("free")).hasContent("x");
        assertThat(deciders()).containsExactly(Decider.PERSON, Decider.INTERCEPTOR, Decider.EARLIER_GRANT);
    }
}
