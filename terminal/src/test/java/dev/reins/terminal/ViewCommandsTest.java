package dev.reins.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.terminal.TerminalChat.ChatMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands that only show something, and the refusals of all. */
class ViewCommandsTest extends ChatFixture {
    @Test
    void helpListsTheCommandsWithoutKeys() throws Exception {
        assertThat(script("/help"))
                .contains("/fork [--context] Go on in a copy", "/quit")
                .doesNotContain("Ctrl+N");
    }

    @Test
    void commandsOffersOursAndTheAgents() throws Exception {
        useDemoAgent();

        assertThat(script("/echo one", "/commands", "words", "1"))
                .containsSubsequence("Commands", "/words", "I am a demo agent");
    }

    @Test
    void detailsShowsTheWholeSession() throws Exception {
        assertThat(script("one", "/details")).containsSubsequence("got one.", "got one.");
    }

    @Test
    void infoNamesTheWorkspaceAndTheSession() throws Exception {
        assertThat(script("one", "/info"))
                .containsSubsequence("got one.", workspace.toString())
                .contains(savedSessions().getFirst().id());
    }

    @Test
    void logsShowsStderrAndTheLastError() throws Exception {
        assertThat(script("/logs", "", "crash", "/logs"))
                .containsSubsequence(
                        "stderr Nothing.",
                        "The last error None.",
                        "The agent's stderr out of cheese",
                        "The last error");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
        /agent > Usage: /agent COMMAND
        /agents nobody > nobody
        /attach missing.txt > There is no file missing.txt.
        /auth pigeon > pigeon
        /config colour red > has no option "colour"
        /copy > There is no answer to copy yet.
        /copy all > Usage: /copy [code]
        /diff last > A diff is of a turn
        /editor > No editor is set.
        /effort high > has no option "effort"
        /fork --all > Usage: /fork [--context]
        /frames > /frames needs the whole window.
        /load > Usage: /load ID
        /model big > has no option "model"
        /permissions allow Bash( > That is no rule
        /permissions most > most
        /queue > No prompt is waiting.
        /queue shuffle > Usage: /queue
        /rename > Usage: /rename TITLE
        /resource not an address > Give a whole address
        /search > Usage: /search TEXT
        /share stop > This session is not shared
        /steer > Usage: /steer TEXT
        /stop > No turn is running.
        /suspend > Press Ctrl+Z instead.
        /switch nobody > nobody
        /tasks > Nothing runs that the agent offers to stop
        /template > The settings have no template.
        /who > This session is in no room.
        /worktree grow > Usage: /worktree new
        /worktree new > git
        """)
    void aRefusalSaysWhyAndTheSessionGoesOn(String line, String reason) throws Exception {
        start(ChatMode.PLAIN);
        expect("◆");
        type(line, reason);
        type("hello", "s1 got hello.");
        assertThat(agent.prompts()).hasSize(1);
    }
}
