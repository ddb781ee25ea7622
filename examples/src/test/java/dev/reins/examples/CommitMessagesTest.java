package dev.reins.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.testkit.ScriptedAgent;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A unit test on the test kit: a script plays the agent, with no process, model or account. */
class CommitMessagesTest {
    @TempDir
    Path repository;

    @Test
    void theSubjectIsTheFirstLineOfTheAnswer() {
        var agent = ScriptedAgent.playing(peer -> {
            assertThat(peer.open().toString()).contains("+retries = 3");
            peer.say("Retry three ");
            peer.say("times\n\nThe network is flaky.");
            peer.end();
        });

        assertThat(CommitMessages.suggest(agent, repository, "+retries = 3")).contains("Retry three times");
        agent.verify();
    }

    @Test
    void theAgentMayNotCommitByItself() {
        var agent = ScriptedAgent.playing(peer -> {
            peer.open();
            Json commit = Json.object("kind", "execute", "title", "git commit");
            assertThat(peer.requestPermission(commit)).isEqualTo("reject_once");
            peer.end();
        });

        CommitMessages.suggest(agent, repository, "+retries = 3");
        agent.verify();
    }

    @Test
    void anAnswerThatWasCutOffIsNotUsed() {
        var agent = ScriptedAgent.playing(peer -> {
            peer.open();
            peer.say("Retry thr");
            peer.end("max_tokens");
        });

        assertThat(CommitMessages.suggest(agent, repository, "+retries = 3")).isEmpty();
        agent.verify();
    }
}
