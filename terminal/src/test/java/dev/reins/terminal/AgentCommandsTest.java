package dev.reins.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.terminal.TerminalChat.ChatMode;
import org.junit.jupiter.api.Test;

/** The commands that choose an agent, sign in to it, and set its options and permissions. */
class AgentCommandsTest extends ChatFixture {
    @Test
    void agentsListsThemAndStartsOne() throws Exception {
        assertThat(script("/agents", "", "/agents demo", "/words"))
                .containsSubsequence("Choose an agent", "Try Reins with no account", "I am a demo agent");
    }

    @Test
    void refreshKeepsToTheCacheWhenOffline() throws Exception {
        assertThat(script("/refresh")).contains("agents are known, by the cache.");
    }

    @Test
    void authSignsInAndLogoutSignsOut() throws Exception {
        agent.signedIn = false;

        assertThat(script("", "/auth", "1", "hello", "/logout"))
                .containsSubsequence("On the web", "got hello.", "Signed out.");
        assertThat(agent.signedIn).isFalse();
    }

    @Test
    void anAgentWithoutASignInSaysSo() throws Exception {
        useDemoAgent();

        assertThat(script("/auth", "/logout"))
                .containsSubsequence("offers no way to sign in", "✗")
                .doesNotContain("Signed out.");
    }

    @Test
    void agentSendsACommandThatIsAlsoOurs() throws Exception {
        assertThat(script("/agent help")).contains("got /help.");
    }

    @Test
    void optionsAreSetByValueOrFromAList() throws Exception {
        useDemoAgent();

        assertThat(script("/model leisurely", "/mode", "2", "/effort high", "/config thinking false", "/options"))
                .contains("Model: Leisurely", "Mode: Plan", "Effort: High", "Thinking: Off")
                .containsSubsequence("mode: \"plan\"", "model: \"leisurely\"", "effort: \"high\"", "thinking: false");
    }

    @Test
    void settingsListsTheOptions() throws Exception {
        assertThat(script("/settings", "1", "2", "mode")).containsSubsequence("Options", "Running in plan mode.");
    }

    @Test
    void aValueThatTheAgentLacksChangesNothing() throws Exception {
        start(ChatMode.PLAIN);
        expect("◆");
        type("/mode wild", "✗", "wild");
        type("mode", "Running in default mode.");
    }

    @Test
    void permissionsChangesTheMode() throws Exception {
        assertThat(script("/permissions all", "/permissions"))
                .containsSubsequence("Approval: all.", "Approval: all ·", "No rules.");
    }

    @Test
    void permissionsSavesARule() throws Exception {
        assertThat(script("/permissions deny Bash(git push:*)", "/permissions"))
                .containsSubsequence("git push", "this project only");
        assertThat(home.resolve("config.json")).content().contains("git push");
    }
}
