package dev.reins.terminal.face;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.model.Choice;
import dev.reins.client.model.ConfigOption;
import dev.reins.terminal.text.Line;
import java.util.List;
import java.util.stream.Stream;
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

    @Test
    void atEightyColumnsTheModelStaysBesideALongBranch() {
        List<Line> fields = Stream.of(
                        "claude-agent-acp",
                        "on feature/a-very-long-name",
                        "model Default",
                        "effort Default",
                        "○ Fast mode")
                .map(Line::of)
                .toList();
        List<Line> approval = List.of(StatusLine.approval(mode("acceptEdits", "Accept edits"), "edits", false));
        List<Line> usage = List.of(Line.of("context 100% left"), Line.of("$0.0048"));
        assertThat(StatusLine.fit(fields, 2, approval, usage, 79))
                .map(Line::text)
                .containsExactly(
                        "  claude-agent-acp · on feature/a-very-long-name · model Default",
                        "  mode Accept edits → if it asks: approve edits · context 100% left · $0.0048");
        assertThat(StatusLine.fit(fields, 2, approval, usage, 50).getLast().text())
                .contains("approve edits");
    }
}
