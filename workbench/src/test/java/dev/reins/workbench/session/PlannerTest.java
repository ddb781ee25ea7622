package dev.reins.workbench.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.model.McpServer;
import dev.reins.workbench.Desk;
import dev.reins.workbench.history.SavedSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlannerTest {
    private static final String SETTINGS = """
            {"agents": {"a": {"command": "agent-a", "protocol": 2}, "b": {"command": "agent-b"}},
             "mcp_servers": [{"name": "db", "command": "db"}, {"name": "web", "command": "web"}],
             "permissions": {"mode": "all"},
             "templates": {TEMPLATES}}
            """;
    private static final String REVIEW = """
            "review": {"agent": "demo", "mcp_servers": ["db"], "mode": "plan", "permissions": {"mode": "reads"}}""";

    @TempDir
    Path home;

    private Desk desk;

    private void settings(String templates) throws IOException {
        Files.writeString(home.resolve("config.json"), SETTINGS.replace("TEMPLATES", templates));
        desk = new Desk(home);
    }

    private Plan plan(Wish.Who agent, Wish.Which which, String template, Path cwd) {
        return new Planner(desk.workbench)
                .plan(new Wish(agent, which, Wish.Copy.NO, null, template, cwd, List.of(), Map.of(), null, true));
    }

    private String demoTurn(String template, Path cwd) {
        Plan plan = plan(new Wish.Who.Demo(), new Wish.Which.Fresh(), template, cwd);
        OpenSession open;
        try (LiveSessions live = desk.live()) {
            open = live.open(plan, live.linkFor(plan));
            open.session().prompt("/echo hi").await();
        }
        return open.savedId();
    }

    @Test
    void aTemplateChoosesTheAgentTheServersTheApprovalModeAndTheOptions() throws IOException {
        settings(REVIEW);

        Plan plan = plan(null, new Wish.Which.Fresh(), "review", home);
        assertThat(plan.recipe().agent().id()).isEqualTo("demo");
        assertThat(plan.recipe().mcpServers()).extracting(McpServer::name).containsExactly("db");
        assertThat(plan.recipe().approve()).isEqualTo("reads");
        assertThat(plan.options()).isEqualTo(Map.of("mode", "plan"));

        Plan other = plan(new Wish.Who.Named("a"), new Wish.Which.Fresh(), "review", home);
        assertThat(other.options()).isEmpty();
        assertThat(other.recipe().protocol()).isEqualTo(2);
        assertThatThrownBy(() -> plan(null, new Wish.Which.Fresh(), "reveiw", home))
                .hasMessageContaining("Did you mean review?");
    }

    @Test
    void aResumedSessionReportsAChangedTemplateAndGetsTheLeastWithoutOne() throws IOException {
        settings(REVIEW);
        Wish.Which saved = new Wish.Which.ById(demoTurn("review", home));
        assertThat(plan(null, saved, null, null).recipe().approve()).isEqualTo("reads");
        assertThat(desk.warnings).isEmpty();

        settings(REVIEW.replace("plan", "review"));
        assertThat(plan(null, saved, null, null).options()).containsEntry("mode", "review");
        assertThat(desk.warnings).singleElement().asString().contains("review", "changed");

        settings("");
        Recipe least = plan(null, saved, null, null).recipe();
        assertThat(least.mcpServers()).isEmpty();
        assertThat(least.approve()).isEqualTo("ask");
        assertThat(desk.warnings).singleElement().asString().contains("review", "missing");
    }

    @Test
    void continueInfersTheAgentAndWorkspaceAndKeepsToThoseNamed() throws IOException {
        settings("");
        Path one = Files.createDirectory(home.resolve("one"));
        String inOne = demoTurn(null, one);
        String latest = demoTurn(null, Files.createDirectory(home.resolve("two")));
        Wish.Which last = new Wish.Which.Latest();

        assertThat(plan(null, last, null, null))
                .extracting(plan -> plan.saved().id(), Plan::cwd, Plan::kinship)
                .containsExactly(latest, home.resolve("two"), Plan.Kinship.SAME);
        assertThat(plan(null, last, null, Files.createSymbolicLink(home.resolve("link"), one))
                        .saved()
                        .id())
                .isEqualTo(inOne);
        assertThatThrownBy(() -> plan(null, last, null, home)).hasMessageContaining("no saved session in " + home);
        assertThatThrownBy(() -> plan(new Wish.Who.Named("b"), last, null, null))
                .hasMessageContaining("--session " + SavedSession.shortId(latest));
        assertThat(plan(new Wish.Who.Named("b"), new Wish.Which.ById(latest), null, null)
                        .kinship())
                .isEqualTo(Plan.Kinship.OTHER);

        desk.history.archive(desk.history.find(latest), true);
        assertThat(plan(null, last, null, null).saved().id()).isEqualTo(inOne);
    }
}
