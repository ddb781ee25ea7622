package dev.reins.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A script that is piped into the chat: each line waits for the one before, and the exit code tells how it went. */
class ChatScriptTest extends ChatFixture {
    @Test
    void aPromptIsSentInARepository() throws Exception {
        initRepository();
        useDemoAgent();

        assertThat(script("/echo sent and answered")).containsSubsequence("sent and answered", "sent and answered");
        assertThat(exitCode).isZero();
        assertThat(savedSessions()).singleElement().matches(session -> !session.empty());
    }

    @Test
    void linesWaitForSnapshots() throws Exception {
        initRepository();

        assertThat(script("write a.txt first", "write a.txt second", "/undo", "write b.txt third"))
                .contains("Wrote b.txt.");
        assertThat(workspace.resolve("a.txt")).hasContent("first");
        assertThat(exitCode).isZero();
    }

    @Test
    void linesWaitForRestartsForksAndClosing() throws Exception {
        initRepository();

        assertThat(script("one", "/reconnect", "two", "/fork", "three", "/close", "four", "/close", "five"))
                .containsSubsequence("s1 got one.", "s1 got two.", "s2 got three.", "s1 got four.", "s3 got five.");
        assertThat(agent.received("session/load")).hasSize(1);
        assertThat(exitCode).isZero();
    }

    @Test
    void linesWaitForALoad() throws Exception {
        initRepository();
        script("one");

        assertThat(script("/load " + savedSessions().getFirst().shortId(), "two"))
                .contains("s1 got two.");
        assertThat(exitCode).isZero();
    }

    @Test
    void aPromptThatCouldNotBeSentIsOne() throws Exception {
        agent.starts = false;

        assertThat(script("hello")).contains("/reconnect tries again");
        assertThat(exitCode).isEqualTo(1);
    }

    @Test
    void aMissingSignInIsThree() throws Exception {
        agent.signedIn = false;

        assertThat(script("", "hello")).contains("The agent needs a sign-in.");
        assertThat(agent.prompts()).isEmpty();
        assertThat(exitCode).isEqualTo(3);
    }

    @Test
    void quitLeavesTheRestUnread() throws Exception {
        assertThat(script("one", "/quit", "two")).contains("got one.", "Resume with reins --session");
        assertThat(agent.prompts()).hasSize(1);
        assertThat(exitCode).isZero();
    }

    @ParameterizedTest
    @CsvSource({"hello, 0", "fail, 1", "crash, 1", "refuse, 5"})
    void theFirstTurnThatEndsBadlyGivesTheExitCode(String prompt, int code) throws Exception {
        assertThat(script(prompt, "after")).contains("got after.");
        assertThat(exitCode).isEqualTo(code);
    }

    @Test
    void aMissingSignInIsThreeAlsoWhenThePromptComesFirst() throws Exception {
        agent.signedIn = false;

        assertThat(script("hello")).contains("The agent needs a sign-in.");
        assertThat(agent.prompts()).isEmpty();
        assertThat(exitCode).isEqualTo(3);
    }

    @Test
    void noPromptFollowsAModeOrASessionThatCouldNotBeChosen() throws Exception {
        for (String command : List.of("/mode wild", "/load ffffff")) {
            assertThat(script(command, "hello")).contains("The script ends before its next prompt");
            assertThat(exitCode).isEqualTo(2);
        }
        assertThat(agent.prompts()).isEmpty();
        assertThat(script("/mode wild", "/mode plan", "mode")).contains("Running in plan mode.");
    }

    @Test
    void aPromptFromTheCommandLineGoesFirstAndIsNoShellCommand() throws Exception {
        firstPrompt = "!touch a";
        assertThat(script("two")).containsSubsequence("got !touch a.", "got two.");
        assertThat(workspace.resolve("a")).doesNotExist();
    }
}
