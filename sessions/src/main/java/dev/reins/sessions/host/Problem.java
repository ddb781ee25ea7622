package dev.reins.sessions.host;

import dev.reins.client.failure.AgentErrorException;
import dev.reins.present.wording.Outcomes;

/** What keeps a session from going on. The text may hold secrets. */
public record Problem(String text, boolean needsSignIn) {
    static Problem of(RuntimeException failure) {
        return failure instanceof AgentErrorException error && error.needsSignIn()
                ? new Problem(Outcomes.wordsOf(error), true)
                : new Problem(Outcomes.of(failure), false);
    }

    static Problem ofSignIn(RuntimeException failure) {
        return new Problem(
                failure instanceof AgentErrorException error
                        ? "The sign-in did not work. " + Outcomes.wordsOf(error)
                        : Outcomes.of(failure),
                true);
    }
}
