package dev.reins.sessions.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.Session;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.McpServer;
import dev.reins.sessions.SessionFixture;
import dev.reins.sessions.host.LocalSession;
import dev.reins.sessions.host.OpenSession;
import dev.reins.sessions.host.SessionHost;
import dev.reins.store.history.SavedSession;
import dev.reins.store.remote.RemoteOptions;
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
             "mcp_servers": [{"name": "db", "command": "sh"}, {"name": "web", "command": "sh"}],
             "permissions": {"mode": "all"},
             "templates": {TEMPLATES}}
            """;
    private static final String REVIEW = """
            "review": {"agent": "demo", "mcp_servers": ["db"], "mode": "plan", "permissions": {"mode": "reads"}}""";

    @TempDir
    Path home;

    private SessionFixture fixture;

    private void settings(String templates) throws IOException {
        Files.writeString(home.resolve("config.json"), SETTINGS.replace("TEMPLATES", templates));
        fixture = new SessionFixture(home);
    }

    private SessionPlan plan(AgentRef agent, SessionRef which, String template, Path cwd) {
        return new Planner(fixture.workbench)
                .plan(new SessionRequest(
                        agent,
                        which,
                        CopyMode.NO,
                        null,
                        template,
                        cwd,
                        List.of(),
                        Map.of(),
                        null,
                        null,
                        true,
                        RemoteOptions.DEFAULT));
    }

    private String demoTurn(String template, Path cwd) {
        SessionPlan plan = plan(new AgentRef.Demo(), new SessionRef.Fresh(), template, cwd);
        OpenSession open;
        try (SessionHost live = fixture.live()) {
            open = live.add(plan).openNow();
            open.session().prompt("/echo hi").await();
        }
        return open.savedId();
    }

    @Test
    void aTemplateChoosesTheAgentTheServersTheApprovalModeAndTheOptions() throws IOException {
        settings(REVIEW);

        SessionPlan plan = plan(null, new SessionRef.Fresh(), "review", home);
        assertThat(plan.spec().agent().id()).isEqualTo("demo");
        assertThat(plan.spec().mcpServers()).extracting(McpServer::name).containsExactly("db");
        assertThat(plan.spec().approve()).isEqualTo("reads");
        assertThat(plan.options()).isEqualTo(Map.of("mode", "plan"));

        SessionPlan other = plan(new AgentRef.Named("a"), new SessionRef.Fresh(), "review", home);
        assertThat(other.options()).isEmpty();
        assertThat(other.spec().protocol()).isEqualTo(2);
        assertThatThrownBy(() -> plan(null, new SessionRef.Fresh(), "reveiw", home))
                .hasMessageContaining("Did you mean review?");
    }

    @Test
    void aServerThatCannotBeUsedIsLeftOutWithAWarningAndOnlyALocalAgentGetsAbsolutePaths() throws IOException {
        Files.writeString(home.resolve("config.json"), """
                {"agents": {"near": {"command": "cat"}, "far": {"command": "cat", "local_workspace": false}},
                 "templates": {"all": {"mcp_servers": ["shell", "gone"]}},
                 "mcpServers": {"shell": {"command": "sh", "args": ["${workspaceFolder}"]}, "gone": {"command": "not-here"},
                                "unset": {"command": "sh", "env": {"K": "${NOT_SET}"}}, "inner": {"type": "acp"}, "bad": 1}}""");
        fixture = new SessionFixture(home);

        SessionPlan near = plan(new AgentRef.Named("near"), new SessionRef.Fresh(), null, home);
        assertThat(near.spec().mcpServers()).singleElement().isInstanceOfSatisfying(McpServer.Stdio.class, shell -> {
            assertThat(shell.command()).matches("/.*/sh");
            assertThat(shell.args()).containsExactly(home.toString());
        });
        assertThat(fixture.warnings)
                .isEqualTo(near.shortfalls())
                .extracting(warning -> warning.replaceFirst("The MCP server (\\w+) is left out.*", "$1"))
                .containsExactly("gone", "unset", "inner", "bad");

        SessionPlan far = plan(new AgentRef.Named("far"), new SessionRef.Fresh(), "all", home);
        assertThat(far.spec().mcpServers())
                .extracting(server -> ((McpServer.Stdio) server).command())
                .containsExactly("sh", "not-here");
    }

    @Test
    void aResumedSessionReportsAChangedTemplateAndGetsTheLeastWithoutOne() throws IOException {
        settings(REVIEW);
        SessionRef saved = new SessionRef.ById(demoTurn("review", home));
        assertThat(plan(null, saved, null, null).spec().approve()).isEqualTo("reads");
        assertThat(fixture.warnings).isEmpty();

        settings(REVIEW.replace("plan", "review"));
        assertThat(plan(null, saved, null, null).options()).containsEntry("mode", "review");
        assertThat(fixture.warnings).singleElement().asString().contains("review", "changed");

        settings("");
        AgentProcessSpec least = plan(null, saved, null, null).spec();
        assertThat(least.mcpServers()).isEmpty();
        assertThat(least.approve()).isEqualTo("ask");
        assertThat(fixture.warnings).singleElement().asString().contains("review", "missing");
    }

    private Session withDefaults(String defaults, Map<String, String> flags, SessionHost live) throws IOException {
        Files.writeString(home.resolve("config.json"), "{\"agents\": {\"a\": {\"command\": \"a\", " + defaults + "}}}");
        SessionPlan plan = new Planner(new SessionFixture(home).workbench)
                .plan(new SessionRequest(
                        new AgentRef.Named("a"),
                        new SessionRef.Fresh(),
                        CopyMode.NO,
                        null,
                        null,
                        home,
                        List.of(),
                        flags,
                        null,
                        null,
                        false,
                        RemoteOptions.DEFAULT));
        SessionPlan demo = plan(new AgentRef.Demo(), new SessionRef.Fresh(), null, home);
        LocalSession session = live.add(new SessionPlan(
                demo.request(),
                demo.spec(),
                demo.transport(),
                home,
                List.of(),
                null,
                demo.agentMatch(),
                plan.options(),
                plan.defaults(),
                List.of()));
        Session open = session.openNow().session();
        session.enforceOptions();
        return open;
    }

    @Test
    void aDefaultThatTheAgentLacksCostsAWarningUnlessItIsTheModeOrAFlagAsksForIt() throws IOException {
        settings("");
        String stale = """
                "default_model": "retired", "default_config_options": {"multitask": false, "mode": "plan"}""";
        try (SessionHost live = fixture.live()) {
            Session session = withDefaults(stale, Map.of(), live);
            assertThat(((ConfigOption.Select) session.state().option("mode").orElseThrow()).value())
                    .isEqualTo("plan");
            assertThat(fixture.warnings)
                    .satisfiesExactly(
                            warning -> assertThat(warning).contains("model=retired", "leisurely"),
                            warning -> assertThat(warning).contains("multitask=false"));

            assertThatThrownBy(() -> withDefaults(stale, Map.of("model", "retired"), live))
                    .hasMessageContaining("retired");
            assertThatThrownBy(() -> withDefaults("\"default_mode\": \"retired\"", Map.of(), live))
                    .hasMessageContaining("retired");
        }
    }

    private String latestFrom(Path folder, AgentRef agent) {
        SessionRequest request = new SessionRequest(
                agent,
                new SessionRef.Latest(),
                CopyMode.NO,
                null,
                null,
                null,
                List.of(),
                Map.of(),
                null,
                null,
                true,
                RemoteOptions.DEFAULT);
        ChosenAgent chosen = agent == null ? null : ChosenAgent.of(agent, request.reach(), fixture.workbench);
        return new SessionFinder(fixture.workbench, folder)
                .find(request, chosen)
                .id();
    }

    private Path repository(String name) throws IOException {
        Files.writeString(
                Files.createDirectories(home.resolve("projects/" + name + "/.git"))
                        .resolve("HEAD"),
                "");
        return home.resolve("projects/" + name);
    }

    @Test
    void continueKeepsToTheWorkspaceAndTheAgentThatAreNamed() throws IOException {
        settings("");
        Path one = Files.createDirectory(home.resolve("one"));
        String older = demoTurn(null, one);
        String inOne = demoTurn(null, one);
        demoTurn(null, Files.createDirectory(home.resolve("two")));
        SessionRef last = new SessionRef.Latest();

        assertThat(plan(null, last, null, Files.createSymbolicLink(home.resolve("link"), one)))
                .extracting(plan -> plan.saved().id(), SessionPlan::agentMatch)
                .containsExactly(inOne, AgentMatch.SAME);
        assertThatThrownBy(() -> plan(null, last, null, home)).hasMessageContaining("to continue in " + home);
        assertThatThrownBy(() -> latestFrom(one, new AgentRef.Named("b")))
                .hasMessageContaining("--session " + SavedSession.shortId(inOne));
        assertThat(plan(new AgentRef.Named("b"), new SessionRef.ById(inOne), null, null))
                .extracting(SessionPlan::cwd, SessionPlan::agentMatch)
                .containsExactly(one, AgentMatch.OTHER);

        fixture.history.archive(fixture.history.find(inOne), true);
        assertThat(latestFrom(one, null)).isEqualTo(older);
    }

    @Test
    void continueStaysWithinTheRepositoryAndPrefersTheNearestFolder() throws IOException {
        settings("");
        Path shop = repository("shop");
        Path web = Files.createDirectories(shop.resolve("web"));
        Path deep = Files.createDirectories(shop.resolve("api/src"));
        String inWeb = demoTurn(null, web);
        String nested = demoTurn(null, repository("shop/vendor/lib"));
        assertThat(latestFrom(shop, null)).isEqualTo(inWeb);
        assertThat(latestFrom(deep, null)).isEqualTo(inWeb);

        String atTop = demoTurn(null, shop);
        String latest = demoTurn(null, web);
        assertThat(latestFrom(deep, null)).isEqualTo(atTop);
        assertThat(latestFrom(shop.resolve("vendor/lib"), null)).isEqualTo(nested);

        for (Path other : List.of(repository("shop2"), repository("shop/web/theme"), home.resolve("projects"))) {
            assertThatThrownBy(() -> latestFrom(other, null))
                    .hasMessageContainingAll(web.toString(), "--session " + SavedSession.shortId(latest));
        }
    }

    @Test
    void outsideGitContinueKeepsToTheFolderItself() throws IOException {
        settings("");
        Path notes = Files.createDirectories(home.resolve("notes/old")).getParent();
        String id = demoTurn(null, notes);
        assertThat(latestFrom(notes, null)).isEqualTo(id);
        assertThatThrownBy(() -> latestFrom(notes.resolve("old"), null)).hasMessageContaining("no saved session");
    }
}
