package dev.reins.server;

import static dev.reins.server.PageWindow.each;
import static dev.reins.server.PageWindow.is;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.testkit.demo.DemoAgent;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page's calls that start, mark, copy and delete sessions. */
class HistoryCallsTest {

    private HubFixture fixture;
    private PageWindow owner;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        fixture = new HubFixture(folder);
        fixture.env.put("HOME", fixture.workspace.getParent().toString());
        fixture.serve(DemoAgent.inProcess(folder.resolve("demo")));
        owner = fixture.window();
    }

    @AfterEach
    void stop() {
        fixture.close();
    }

    private String start() {
        return owner.start("agent", "demo", "cwd", fixture.workspace.toString());
    }

    private Json listed(String session, Predicate<Json> condition) {
        return owner.view(view -> condition.test(view.at("sidebar", "rows", session)))
                .at("sidebar", "rows", session);
    }

    @Test
    void aNewSessionIsOfferedTheAgentsAndTheFolders() {
        Json choices = owner.call("starters");
        assertThat(each(choices.get("agents"), "id")).startsWith("--").contains("demo");
        assertThat(choices.get("agent").string()).isEqualTo("--");
        assertThat(owner.call("folders", "typed", "../WORKSPACE-"))
                .isEqualTo(Json.object("folders", List.of("../workspace-outside/"), "repository", false));
    }

    @Test
    void aTildeStandsForTheHomeThatTheEnvironmentNames() {
        assertThat(owner.call("starters").get("cwd").string()).isEqualTo("~/workspace");
        assertThat(owner.call("folders", "typed", "~/workspace-").get("folders"))
                .isEqualTo(Json.array("~/workspace-outside/"));
    }

    @Test
    void aSessionIsMarkedFoundExportedAndArchived() {
        String session = start();
        owner.turn(session, "/echo marmalade");
        owner.call("rename", "session", session, "title", "Breakfast");
        owner.call("pin", "session", session, "on", true);
        owner.call("unread", "session", session, "on", true);
        Json row = listed(
                session, now -> now.get("pinned").isTrue() && now.get("unread").isTrue());
        assertThat(row.get("title").string()).isEqualTo("Breakfast");
        assertThat(each(owner.call("search", "text", "breakf").get("hits"), "id"))
                .containsExactly(session);
        assertThat(owner.call("search", "text", "marmalade")
                        .get("hits")
                        .items()
                        .getFirst()
                        .get("snippet")
                        .items())
                .contains(Json.of("marmalade"));
        Json file = owner.call("export", "session", session, "format", "md");
        assertThat(file.get("name").string()).endsWith(".md");
        assertThat(file.get("text").string()).contains("marmalade");

        owner.call("archive", "session", session, "on", true);
        assertThat(owner.session(shown -> shown.get("archived").isTrue())
                        .get("phase")
                        .string())
                .isEqualTo("saved");
    }

    @Test
    void aClosedSessionIsResumedAndForkedWithItsConversation() {
        String session = start();
        owner.turn(session, "/echo marmalade");
        owner.call("close", "session", session);
        owner.session(shown -> is(shown, "phase", "saved"));
        assertThat(owner.call("briefing", "session", session, "agent", "demo")
                        .get("text")
                        .string())
                .contains("marmalade");
        owner.call("start", "session", session);
        owner.session(shown -> is(shown, "phase", "open"));

        assertThat(owner.open(owner.call("fork", "session", session))).isNotEqualTo(session);
        owner.awaitText("marmalade");
    }

    @Test
    void aDeletedSessionIsPutBackOrImportedUnlessItWentFromItsAgentToo() {
        String session = start();
        owner.prompt(session, "permission");
        owner.question();
        assertThat(owner.failure("delete", "session", session)).contains("Wait for the turn to end");
        owner.call("delete", "session", session, "stop", true);
        listed(session, Json::isAbsent);
        owner.call("delete.undo", "session", session);
        listed(session, Json::isObject);
        owner.call("delete", "session", session);

        String cwd = fixture.workspace.toString();
        List<String> kept =
                each(owner.call("importable", "agent", "demo", "cwd", cwd).get("sessions"), "id");
        assertThat(kept).hasSize(1);
        String imported = owner.start("agent", "demo", "cwd", cwd, "agentSession", kept.getFirst());
        owner.call("delete", "session", imported, "onAgent", true);
        assertThat(owner.call("importable", "agent", "demo", "cwd", cwd)
                        .get("sessions")
                        .items())
                .isEmpty();
    }
}
