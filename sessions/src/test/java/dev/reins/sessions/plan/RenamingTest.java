package dev.reins.sessions.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.host.SideAgents;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.history.JournalHeader;
import dev.reins.store.home.Folders;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.masking.Masker;
import dev.reins.store.remote.RemoteOptions;
import dev.reins.store.settings.SavedRule;
import dev.reins.store.settings.editor.SettingsEditor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is kept under the name of an agent or a template follows when the settings screen changes that name. */
class RenamingTest {
    private static final String SECRET_TOOL = """
            #!/bin/sh
            for name; do :; done
            item=$(dirname "$0")/../keychain/$(printf %s "$name" | tr / _)
            case $1 in store) cat >"$item" ;; lookup) cat "$item" 2>/dev/null ;; clear) rm "$item" 2>/dev/null ;; esac
            """;

    private Path folder;
    private ProcessEnvironment environment;
    private Workbench workbench;
    private SettingsEditor editor;

    @BeforeEach
    void start(@TempDir Path scratch) throws IOException {
        folder = scratch.toRealPath();
        Files.createDirectories(folder.resolve("keychain"));
        Path bin = Files.createDirectories(folder.resolve("bin"));
        assertThat(Files.writeString(bin.resolve("secret-tool"), SECRET_TOOL)
                        .toFile()
                        .setExecutable(true))
                .isTrue();
        Map<String, String> env = Map.of("REINS_HOME", folder.toString(), "PATH", bin + ":/usr/bin:/bin");
        environment = new ProcessEnvironment(
                Folders.of(env, folder),
                env,
                Map.of(),
                null,
                List.of(),
                true,
                Clock.systemUTC(),
                new Masker(env),
                _ -> {});
        Files.writeString(environment.settingsFile(), """
                {"default_agent": "a",
                 "agents": {"a": {"command": "agent-a", "permissions": {"allow": [{"command": "make"}]}},
                            "b": {"command": "agent-b", "review_agent": {"agent": "a"}},
                            "claude": {"type": "registry"}},
                 "permissions": {"review_agent": {"agent": "a"}}, "assistant_agent": {"agent": "a"},
                 "templates": {"t": {"agent": "a", "assistant_agent": {"agent": "a"},
                                     "permissions": {"allow": [{"command": "ls"}], "review_agent": {"agent": "a"}}}}}""");
        workbench = new Workbench(environment);
        editor = new SettingsEditor(environment, workbench.secrets(), "claude"::equals, SavedRule::toString);
    }

    private void edit(String form, String name, Json changes) {
        Json seen = editor.view().get(form).items().stream()
                .filter(entry -> entry.get("name").string("").equals(name))
                .findFirst()
                .orElseThrow()
                .get("stamps");
        SettingsEditor.SavedEdit saved =
                editor.save(Json.object("form", form, "name", name, "changes", changes, "seen", seen));
        assertThat(workbench.follow(saved.renaming())).isEmpty();
        workbench.reload();
    }

    private void rename(String form, String from, String to) {
        edit(form, from, Json.object("$name", to));
    }

    private SessionRequest request(AgentRef agent, SessionRef which, String template) {
        return new SessionRequest(
                agent,
                which,
                CopyMode.NO,
                null,
                template,
                folder,
                List.of(),
                Map.of(),
                null,
                null,
                true,
                RemoteOptions.DEFAULT);
    }

    private String savedSession(String id, String agent, JournalHeader.TemplateUsed template) throws IOException {
        Path journal = workbench.history().journal(id);
        Files.createDirectories(journal.getParent());
        Json header = Json.object("format", "reins-journal", "version", 1, "cwd", folder.toString())
                .with("agent", Json.object("id", agent))
                .with(
                        "template",
                        template == null
                                ? null
                                : Json.object("id", template.id(), "fingerprint", template.fingerprint()));
        Files.writeString(journal, header + "\n");
        return id;
    }

    /** As a later process would. */
    private SessionPlan resume(String id) {
        return new Planner(new Workbench(environment)).plan(request(null, new SessionRef.ById(id), null));
    }

    @Test
    void savedSessionsStayWithTheirAgentEvenIfTwoSwapNames() throws IOException {
        String ofA = savedSession("aaaaaaaaaaaaaaaa", "a", null);
        String ofB = savedSession("bbbbbbbbbbbbbbbb", "b", null);

        rename("agents", "a", "spare");
        assertThat(Files.readString(environment.settingsFile())).doesNotContain("\"a\"");
        rename("agents", "b", "a");
        rename("agents", "spare", "b");

        assertThat(resume(ofA).spec().entry().argv()).containsExactly("agent-a");
        assertThat(resume(ofB).spec().entry().argv()).containsExactly("agent-b");
        assertThat(resume(ofA).agentMatch()).isEqualTo(AgentMatch.SAME);
        assertThat(workbench.history().find(ofA).agent()).isEqualTo("b");
    }

    @Test
    void theSessionsOfACataloguesAgentStayWithIt() throws IOException {
        String id = savedSession("cccccccccccccccc", "claude", null);

        edit("agents", "claude", Json.object("$name", "mine", "type", "command", "command", "other"));

        assertThat(workbench.history().find(id).header().agent()).isEqualTo(AgentIdentity.named("claude"));
    }

    @Test
    void sessionsKeepTheirTemplateAndItsRulesWithNoWordOfAChange() throws IOException {
        SessionPlan live = new Planner(workbench).plan(request(new AgentRef.Named("a"), new SessionRef.Fresh(), "t"));
        SideAgents sideAgents = new SideAgents(live, workbench);
        String id = savedSession("aaaaaaaaaaaaaaaa", "a", live.spec().template());

        rename("agents", "a", "work");
        rename("templates", "t", "calm");
        rename("agents", "b", "a");

        assertThat(resume(id).shortfalls()).isEmpty();
        assertThat(resume(id).spec().template().id()).isEqualTo("calm");
        assertThat(sideAgents.currentRules(live.cwd()))
                .hasSize(2)
                .isEqualTo(live.spec().rules());
    }

    @Test
    void theFlagsOfARunningHubStillFindWhatTheyNamed() {
        SessionRequest flags = request(new AgentRef.Named("a"), new SessionRef.Fresh(), "t");
        SessionPlan live = new Planner(workbench).plan(flags);

        rename("agents", "a", "work");
        rename("templates", "t", "calm");

        for (SessionRequest earlier : List.of(flags, live.requestAnother())) {
            AgentProcessSpec spec = new Planner(workbench).plan(earlier).spec();
            assertThat(List.of(spec.agent().id(), spec.template().id())).containsExactly("work", "calm");
        }
    }

    @Test
    void theSignInAndTheLastChoicesMove() throws IOException {
        workbench.catalogue().logins().keep(workbench.catalogue().find("a"), Map.of("API_KEY", "hush"));
        Path choices = environment.folders().data().resolve("choices.json");
        Files.writeString(
                choices, "{\"format\": \"reins-choices\", \"version\": 1, \"agents\": {\"a\": {\"model\": \"big\"}}}");

        rename("agents", "a", "work");

        assertThat(workbench.catalogue().find("work").hasVariable("API_KEY")).isTrue();
        assertThat(folder.resolve("keychain").toFile().list()).containsExactly("login_work_API_KEY");
        assertThat(Json.parse(Files.readString(choices)).get("agents"))
                .isEqualTo(Json.object("work", Json.object("model", "big")));
    }
}
