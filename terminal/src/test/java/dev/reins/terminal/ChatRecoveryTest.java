package dev.reins.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.terminal.TerminalChat.ChatMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What holds in the chat when an agent crashes, a prompt fails or a session is copied. */
class ChatRecoveryTest extends ChatFixture {
    @Test
    void restartingForOneSessionLeavesAnothersTurnRunning() throws Exception {
        start(ChatMode.PLAIN);
        type("crash", "/reconnect, or your next prompt");
        type("/new", "◆");
        type("wait", "Waiting.");
        type("/next", "◆");
        type("hello", "s1 got hello.");

        type("/sessions", "wait", "working", "an empty line to go back");
        assertThat(agent.received("session/cancel")).isEmpty();
        type("");
        type("/next", "◆");
        type("/stop", "The turn was cancelled.");
        assertThat(agent.received("session/cancel"))
                .singleElement()
                .matches(params -> params.get("sessionId").string("").equals("s2"));
    }

    @Test
    void aBriefingSurvivesAFirstPromptThatFails() throws Exception {
        script("the password is plum", "/fork --context", "fail", "again", "later");

        assertThat(agent.prompts()).hasSize(4);
        assertThat(agent.prompts().get(2)).contains("<earlier_conversation", "plum", "again");
        assertThat(agent.prompts().get(3)).doesNotContain("plum");
    }

    @Test
    void aBriefingSurvivesAFirstPromptThatIsRemoved() throws Exception {
        start(ChatMode.SCRIPT);
        type("the password is plum", "s1 got");
        agent.signedIn = false;
        type("/fork --context", "Sign in to", "an empty line to go back");
        type("", "/auth signs in.");
        type("unwanted", "Sign in to", "an empty line to go back");
        type("", "/auth signs in.");
        type("/queue clear");
        type("/auth web");
        type("wanted", "got wanted.");

        assertThat(agent.prompts()).hasSize(2);
        assertThat(agent.prompts().getLast())
                .contains("<earlier_conversation", "plum")
                .doesNotContain("unwanted");
    }

    @Test
    void aModeThatWasChosenBackHoldsAfterAResume() throws Exception {
        script("/mode plan", "one");
        String load = "/load " + savedSessions().getFirst().shortId();

        assertThat(script(load, "mode", "/mode default", "/close")).contains("Running in plan mode.");
        assertThat(script(load, "mode")).containsSubsequence("Running in plan mode.", "Running in default mode.");
    }

    @ParameterizedTest
    @CsvSource({"crash", "/reconnect", "/fork", "/fork --context"})
    void theModeHoldsAfter(String line) throws Exception {
        assertThat(script("one", "/mode plan", line, "mode")).contains("Running in plan mode.");
    }
}
