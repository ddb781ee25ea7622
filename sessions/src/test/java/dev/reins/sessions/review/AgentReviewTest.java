package dev.reins.sessions.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.client.model.Decision;
import dev.reins.client.model.Event;
import dev.reins.sessions.PlannedSession;
import dev.reins.testkit.Peer;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class AgentReviewTest {
    private static final String OWN = "'permissions': {'review_agent': true}";

    @TempDir
    Path home;

    private PlannedSession plan(String settings, BiConsumer<Peer, String> reviewer) {
        return new PlannedSession(home, settings, false).open(null, "review", PlannedSession::runsPrompts, reviewer);
    }

    private static void rule(Peer peer, String decision, String risk) {
        peer.say(Json.object("decision", decision, "risk", risk, "rationale", "So I judge.")
                .toString());
        peer.end();
    }

    private static Json payload(String prompt) {
        return Json.parse(prompt.split("```(json)?", -1)[1]);
    }

    private static String line(String prompt) {
        return payload(prompt).at("command", "line").string("");
    }

    @Test
    void onlyAllowWithLowRiskApprovesAndThePersonGetsTheReasonsForTheRest() {
        try (PlannedSession planned = plan(OWN, (peer, prompt) -> {
            String[] words = line(prompt).split(" ", -1);
            rule(peer, words[0], words[1]);
        })) {
            CompletableFuture<Decision> first = new CompletableFuture<>();
            planned.open.session().on(Event.QuestionResolved.class, event -> first.complete(event.decision()));

            assertThat(List.of("allow low", "allow medium", "deny low", "manual high", "perhaps low"))
                    .map(planned::grants)
                    .containsExactly(true, false, false, false, false);
            assertThat(first.join().by()).isEqualTo(Decision.Decider.REVIEWER);
            assertThat(planned.asked)
                    .map(asked -> asked.reason())
                    .satisfiesExactly(
                            reason -> assertThat(reason).contains("medium risk", "So I judge."),
                            reason -> assertThat(reason).contains("deny", "So I judge."),
                            reason -> assertThat(reason).contains("leaves it to a person"),
                            reason -> assertThat(reason).contains("no readable verdict", "perhaps"));
        }
    }

    @Test
    void theReviewerIsGivenNothingButTheRequestAsDataWithoutItsSecrets() {
        String settings = OWN + ", 'mcp_servers': [{'name': 'db', 'command': 'db', 'env': {'KEY': 'known-secret'}}]";
        String command = "echo '``` @notes.txt \u202e' known-secret --api-key given-secret\necho next";
        List<String> prompts = new CopyOnWriteArrayList<>();
        Path scratch;
        try (PlannedSession planned = plan(settings, (peer, prompt) -> {
            prompts.add(prompt);
            rule(peer, "allow", "low");
        })) {
            assertThat(planned.grants(command)).isTrue();

            Json offered = planned.sideMessages.getFirst().at("params", "clientCapabilities");
            assertThat(offered.get("fs").toString()).doesNotContain("true");
            Json setup = planned.sideMessages.get(1).get("params");
            assertThat(setup.get("mcpServers").items()).isEmpty();
            scratch = Path.of(setup.get("cwd").string(""));
            assertThat(scratch).isEmptyDirectory();
        }
        assertThat(scratch).doesNotExist();
        assertThat(line(prompts.getFirst())).isEqualTo(command.replaceAll("\\w+-secret", "***"));
        assertThat(prompts.getFirst()).doesNotContain("@notes", "\u202e", "\necho", "-secret");
    }

    @Test
    void aReviewerThatIsSilentCrashesOrUsesAToolApprovesNothingAndIsReplaced() {
        List<String> granted = new CopyOnWriteArrayList<>();
        try (PlannedSession planned = plan(OWN, (peer, prompt) -> {
            switch (line(prompt)) {
                case "crash" -> peer.hangUp();
                case "tool" -> {
                    granted.add(peer.requestPermission(Json.object("kind", "read")));
                    peer.update("tool_call", Json.object("toolCallId", "own", "title", "Look", "status", "completed"));
                    rule(peer, "allow", "low");
                }
                default -> rule(peer, "allow", "low");
            }
        })) {
            assertThat(List.of("crash", "tool", "make")).map(planned::grants).containsExactly(false, false, true);
            assertThat(granted).containsExactly("reject_once");
            assertThat(planned.asked.getLast().reason()).contains("used a tool");
        }
        try (PlannedSession planned =
                plan("'permissions': {'review_agent': {'timeout_ms': 50}}", (peer, _) -> peer.linger())) {
            assertThat(planned.grants("make")).isFalse();
            assertThat(planned.asked.getFirst().reason()).contains("timed out after 0.05 s");
        }
    }

    @Test
    void aCancelDoesNotWaitForTheReviewer() {
        CompletableFuture<Void> thinking = new CompletableFuture<>();
        try (PlannedSession planned = plan("'permissions': {'review_agent': {'timeout_ms': 600000}}", (peer, _) -> {
            thinking.complete(null);
            peer.linger();
        })) {
            var turn = planned.open.session().prompt("make");
            thinking.join();
            planned.open.session().cancel();

            assertThat(turn.await().text()).isEqualTo("cancelled");
            assertThat(planned.asked).isEmpty();
        }
    }

    @Test
    void whatCannotBeShownWholeOrIsTurnedOffGoesToThePersonUnreviewed() {
        try (PlannedSession planned = plan(OWN, (peer, _) -> rule(peer, "allow", "low"))) {
            assertThat(planned.grants("echo " + "x".repeat(ReviewPayload.MAX_CHARACTERS / 2)))
                    .isFalse();
            assertThat(planned.asked.getFirst().reason()).containsAnyOf("too long", "cannot be understood");
        }
        try (PlannedSession planned =
                plan("'permissions': {'review_agent': false}", (peer, _) -> rule(peer, "allow", "low"))) {
            assertThat(planned.grants("make")).isFalse();
            assertThat(planned.sideMessages).isEmpty();
        }
    }
}
