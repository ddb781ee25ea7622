package dev.reins.server;

import static dev.reins.server.PageWindow.each;
import static dev.reins.server.PageWindow.is;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.testkit.demo.DemoAgent;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The calls of the page's settings screen. */
class SettingsCallsTest {

    private HubFixture fixture;
    private PageWindow owner;

    @BeforeEach
    void prepare(@TempDir Path folder) throws IOException {
        fixture = new HubFixture(folder);
        // No keychain of the machine is within reach.
        fixture.env.put("PATH", fixture.outside.toString());
        fixture.configure("{\"agents\": {\"mine\": {\"command\": \"no-such-program\"}}}");
        fixture.serve(DemoAgent.inProcess(folder.resolve("demo")));
        owner = fixture.window();
    }

    @AfterEach
    void stop() {
        fixture.close();
    }

    private Json entry(String form, String name) {
        return owner.call("settings").get(form).items().stream()
                .filter(entry -> is(entry, "name", name))
                .findFirst()
                .orElse(Json.ABSENT);
    }

    @Test
    void anEntryIsRemovedOnlyAsItWasSeenAndCanBePutBack() {
        Json refused = owner.call(
                "settings.save", "form", "agents", "name", "mine", "remove", true, "seen", Map.of("", "stale"));
        assertThat(refused.at("correction", "conflict").isTrue()).isTrue();
        Json removed = owner.call(
                "settings.save",
                "form",
                "agents",
                "name",
                "mine",
                "remove",
                true,
                "seen",
                entry("agents", "mine").get("stamps"));
        assertThat(entry("agents", "mine")).isEqualTo(Json.ABSENT);
        owner.call("settings.undo", "undo", removed.get("undo"));
        assertThat(entry("agents", "mine").isObject()).isTrue();
    }

    @Test
    void aRuleIsPutInWordsOrCorrected() {
        assertThat(owner.call("settings.rule", "effect", "deny", "command", "rm *")
                        .get("words")
                        .string())
                .contains("rm");
        assertThat(owner.call("settings.rule", "effect", "maybe", "command", "rm *")
                        .fields())
                .containsOnlyKeys("correction");
    }

    @Test
    void anAgentOfTheCatalogueIsAddedWithoutBeingStarted() {
        assertThat(each(owner.call("settings.offers"), "id")).contains("gemini");
        owner.call("settings.add", "agent", "gemini");
        assertThat(entry("agents", "gemini").isObject()).isTrue();
        assertThat(owner.failure("settings.install", "agent", "no-such-agent")).isNotBlank();
    }

    @Test
    void aSecretIsTakenOnlyIfItIsMissing() {
        assertThat(owner.call("settings.credentials").get("missing").items()).isEmpty();
        assertThat(owner.failure("settings.restore", "secret", "other", "value", "hunter2-hunter2"))
                .contains("no longer missing");
        assertThat(owner.call("settings.migrate")).isEqualTo(Json.object());
    }

    @Test
    void pruningDeletesOnlyUnderTheLimitsThatWereConfirmed() {
        owner.start("agent", "demo", "cwd", fixture.workspace.toString());
        Json plan = owner.call("settings.prune");
        assertThat(owner.failure("settings.prune", "confirmed", "others")).contains("nothing was deleted");
        assertThat(owner.call("settings.prune", "confirmed", plan.get("limits"))
                        .get("count")
                        .integer())
                .isZero();
        assertThat(owner.call("settings.storage").get("sessions").integer()).isOne();
    }
}
