package dev.reins.workbench.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.workbench.Workbench;
import dev.reins.workbench.history.Header;
import dev.reins.workbench.history.Launch;
import dev.reins.workbench.secrets.Scratch;
import dev.reins.workbench.settings.SavedRule;
import dev.reins.workbench.settings.SettingsEditor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is kept under the name of an agent or a template follows when the settings screen changes that name. */
class RenamingTest {
    private Scratch user;
    private Workbench workbench;
    private SettingsEditor editor;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        user = new Scratch(folder);
        user.load("""
                {"default_agent": "a",
                 "agents": {"a": {"command": "agent-a", "permissions": {"allow": [{"command": "make"}]}},
                            "b": {"command": "agent-b", "review_agent": {"agent": "a"}},
                            "claude": {"type": "registry"}},
                 "permissions": {"review_agent": {"agent": "a"}}, "assistant_agent": {"agent": "a"},
                 "templates": {"t": {"agent": "a", "assistant_agent": {"agent": "a"},
                                     "permissions": {"allow": [{"command": "ls"}], "review_agent": {"agent": "a"}}}}}""");
        workbench = new Workbench(user.surroundings);
        editor = new SettingsEditor(user.surroundings, user.secrets, "claude"::equals, SavedRule::toString);
    }

    private void edit(String form, String name, Json changes) {
        Json seen = editor.view().get(form).items().stream()
                .filter(entry -> entry.get("name").string("").equals(name))
                .findFirst()
                .orElseThrow()
                .get("stamps");
        SettingsEditor.Saved saved =
                editor.save(Json.object("form", form, "name", name, "changes", changes, "seen", seen));
        assertThat(workbench.follow(saved.renaming())).isEmpty();
        workbench.reload();
    }

    private void rename(String form, String from, String to) {
        edit(form, from, Json.object("$name", to));
    }

    private Wish wish(Wish.Who agent, Wish.Which which, String template) {
        return new Wish(agent, which, Wish.Copy.NO, null, template, user.folder, List.of(), Map.of(), null, true);
    }

    private String savedSession(String id, String agent, Header.TemplateUsed template) throws IOException {
        Path journal = workbench.history().journal(id);
        Files.createDirectories(journal.getParent());
        Json header = Json.object("format", "reins-journal", "version", 1, "cwd", user.folder.toString())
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
    private Plan resume(String id) {
        return new Planner(new Workbench(user.surroundings)).plan(wish(null, new Wish.Which.ById(id), null));
    }

    @Test
    void savedSessionsStayWithTheirAgentEvenIfTwoSwapNames() throws IOException {
        String ofA = savedSession("aaaaaaaaaaaaaaaa", "a", null);
        String ofB = savedSession("bbbbbbbbbbbbbbbb", "b", null);

        rename("agents", "a", "spare");
        assertThat(Files.readString(user.file)).doesNotContain("\"a\"");
        rename("agents", "b", "a");
        rename("agents", "spare", "b");

        assertThat(resume(ofA).recipe().entry().argv()).containsExactly("agent-a");
        assertThat(resume(ofB).recipe().entry().argv()).containsExactly("agent-b");
        assertThat(resume(ofA).kinship()).isEqualTo(Plan.Kinship.SAME);
        assertThat(workbench.history().find(ofA).agent()).isEqualTo("b");
    }

    @Test
    void theSessionsOfACataloguesAgentStayWithIt() throws IOException {
        String id = savedSession("cccccccccccccccc", "claude", null);

        edit("agents", "claude", Json.object("$name", "mine", "type", "command", "command", "other"));

        assertThat(workbench.history().find(id).header().agent()).isEqualTo(Launch.named("claude"));
    }

    @Test
    void sessionsKeepTheirTemplateAndItsRulesWithNoWordOfAChange() throws IOException {
        Plan live = new Planner(workbench).plan(wish(new Wish.Who.Named("a"), new Wish.Which.Fresh(), "t"));
        Companions companions = new Companions(live, workbench);
        String id = savedSession("aaaaaaaaaaaaaaaa", "a", live.recipe().template());

        rename("agents", "a", "work");
        rename("templates", "t", "calm");
        rename("agents", "b", "a");

        assertThat(resume(id).shortfalls()).isEmpty();
        assertThat(resume(id).recipe().template().id()).isEqualTo("calm");
        assertThat(companions.currentRules(live.cwd()))
                .hasSize(2)
                .isEqualTo(live.recipe().rules());
    }

    @Test
    void theFlagsOfARunningHubStillFindWhatTheyNamed() {
        Wish flags = wish(new Wish.Who.Named("a"), new Wish.Which.Fresh(), "t");
        Plan live = new Planner(workbench).plan(flags);

        rename("agents", "a", "work");
        rename("templates", "t", "calm");

        for (Wish earlier : List.of(flags, live.another())) {
            Recipe recipe = new Planner(workbench).plan(earlier).recipe();
            assertThat(List.of(recipe.agent().id(), recipe.template().id())).containsExactly("work", "calm");
        }
    }

    @Test
    void theSignInAndTheLastChoicesMove() throws IOException {
        workbench.agency().logins().keep(workbench.agency().find("a"), Map.of("API_KEY", "hush"));
        Path choices = user.surroundings.folders().data().resolve("choices.json");
        Files.writeString(
                choices, "{\"format\": \"reins-choices\", \"version\": 1, \"agents\": {\"a\": {\"model\": \"big\"}}}");

        rename("agents", "a", "work");

        assertThat(workbench.agency().find("work").hasVariable("API_KEY")).isTrue();
        assertThat(user.folder.resolve("keychain").toFile().list()).containsExactly("login_work_API_KEY");
        assertThat(Json.parse(Files.readString(choices)).get("agents"))
                .isEqualTo(Json.object("work", Json.object("model", "big")));
    }
}
