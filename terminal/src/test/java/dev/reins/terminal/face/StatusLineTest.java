package dev.reins.terminal.face;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.model.Choice;
import dev.reins.client.model.ConfigOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class StatusLineTest {
    private static ConfigOption.Select mode(String value, String name) {
        return new ConfigOption.Select(
                "mode", "Mode", null, ConfigOption.MODE, value, List.of(new Choice(value, name, null, null)));
    }

    @Test
    void itSaysWhatBecomesOfWhatTheAgentsModeAsks() {
        assertThat(StatusLine.approval(mode("plan", "Plan"), "ask", false).text())
                .isEqualTo("mode Plan → if it asks: you decide");
        assertThat(StatusLine.approval(null, "edits", false).text()).isEqualTo("if it asks: approve edits");
    }

    @Test
    void anApprovalModeIsNotShownWhereNothingIsAsked() {
        assertThat(StatusLine.approval(mode("bypassPermissions", "Bypass"), "none", false)
                        .text())
                .isEqualTo("mode Bypass → acts without asking");
        assertThat(StatusLine.approval(null, "ask", true).text()).isEqualTo("acts without asking");
    }
}
