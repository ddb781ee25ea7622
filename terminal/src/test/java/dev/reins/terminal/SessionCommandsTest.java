package dev.reins.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.terminal.TerminalChat.ChatMode;
import org.junit.jupiter.api.Test;

/** The commands that open, copy and close sessions. */
class SessionCommandsTest extends ChatFixture {
    @Test
    void newStartsASessionAndNextGoesBack() throws Exception {
        assertThat(script("one", "/next", "/new", "two", "/next", "three"))
                .containsSubsequence("s1 got one.", "This is the only live session.", "s2 got two.", "s1 got three.");
    }

    @Test
    void sessionsOffersTheSavedOnes() throws Exception {
        script("apples");

        assertThat(script("/sessions", "2", "pears")).containsSubsequence("Sessions in", "apples", "s1 got pears.");
    }

    @Test
    void searchFindsASessionByItsWords() throws Exception {
        script("apples");

        assertThat(script("/search quinces", "/search apples", "1", "pears"))
                .containsSubsequence("No session holds all of those words.", "Sessions with “apples”", "s1 got pears.");
    }

    @Test
    void closeNamesTheCommandThatResumes() throws Exception {
        String output = script("one", "/close", "/load ffffffff");

        assertThat(output)
                .containsSubsequence(
                        "Closed the session. /load "
                                + savedSessions().getFirst().shortId(),
                        "✗",
                        "ffffffff");
    }

    @Test
    void forkLeavesTheOriginalAsItWas() throws Exception {
        assertThat(script("one", "/fork", "two")).contains("s2 got two.");
        assertThat(agent.received("session/fork")).hasSize(1);
        assertThat(agent.prompts().getLast()).doesNotContain("earlier_conversation");
        assertThat(savedSessions()).hasSize(2);
    }

    @Test
    void aRunningTurnIsNotForked() throws Exception {
        start(ChatMode.PLAIN);
        type("wait", "Waiting.");
        type("/fork", "Wait for the turn to end");

        assertThat(agent.received("session/fork")).isEmpty();
    }

    @Test
    void switchShowsTheBriefingAndAsksFirst() throws Exception {
        assertThat(script("apples", "/switch demo", "", "two", "/switch demo", "1", "/words"))
                .containsSubsequence(
                        "demo will get this briefing", "apples", "s1 got two.", "Switch to demo", "I am a demo agent");
    }

    @Test
    void aTemplateStartsItsSession() throws Exception {
        writeSettings("{'templates': {'audit': {'agent': 'demo', 'permissions': {'mode': 'none'}}}}");

        assertThat(script("/template adit", "/template audit", "/words", "/permissions"))
                .containsSubsequence("There is no template \"adit\"", "I am a demo agent", "Approval: none");
    }

    @Test
    void renameIsSaved() throws Exception {
        assertThat(script("one", "/rename Fruit")).contains("Renamed the session to Fruit.");
        assertThat(savedSessions().getFirst().title()).isEqualTo("Fruit");
    }

    @Test
    void deleteAsksAndThenRemovesTheSession() throws Exception {
        useDemoAgent();

        assertThat(script("/echo one", "/delete", "1"))
                .containsSubsequence("Delete this session?", "Deleted the session.");
        assertThat(savedSessions()).isEmpty();
    }

    @Test
    void forgetIsForAnAgentThatCannotDelete() throws Exception {
        assertThat(script("one", "/delete", "/forget", "1"))
                .containsSubsequence("cannot delete sessions", "Forget this session?", "Forgot the session.");
        assertThat(savedSessions()).isEmpty();
    }

    @Test
    void anEmptyLineCancelsForgetting() throws Exception {
        assertThat(script("one", "/forget", "", "two")).contains("s1 got two.");
        assertThat(savedSessions()).hasSize(1);
    }

    @Test
    void exportWritesAFileAndNeverOverwritesOne() throws Exception {
        assertThat(script("one", "/export talk.md", "two", "/export talk.md", "/export talk.html"))
                .containsSubsequence("Exported to", "Nothing was exported", "Exported to");
        assertThat(workspace.resolve("talk.md")).content().contains("got one.").doesNotContain("got two.");
        assertThat(workspace.resolve("talk.html")).content().contains("<html", "got two.");
    }

    @Test
    void shareGivesOneLinkUntilItIsStopped() throws Exception {
        assertThat(script("/share", "/share", "/share https://example.com --port 1", "/share stop"))
                .containsSubsequence(
                        "--room the-room",
                        "/?token=the-secret",
                        "/?token=the-secret",
                        "shared already",
                        "its link is dead");
        assertThat(shareCalls).containsExactly("start", "stop", "close");
    }

    @Test
    void clearStartsAfreshWithTheSameModesAndKeepsTheOldSession() throws Exception {
        String output = script(
                "one",
                "/mode plan",
                "/permissions edits",
                "/clear",
                "two",
                "mode",
                "/permissions",
                "/next",
                "/agent clear");
        assertThat(output)
                .containsSubsequence(
                        "Cleared the conversation. /load",
                        "Session s2 got two.",
                        "Running in plan mode.",
                        "Approval: edits",
                        "only live session",
                        "Session s2 got /clear.");
        assertThat(savedSessions()).hasSize(2);
    }
}
