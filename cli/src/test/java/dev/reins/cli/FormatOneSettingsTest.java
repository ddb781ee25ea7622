package dev.reins.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.agents.TerminalProfile;
import dev.reins.client.Rule;
import dev.reins.client.model.McpServer;
import dev.reins.client.model.ToolKind;
import dev.reins.sessions.Workbench;
import dev.reins.store.secrets.Secrets;
import dev.reins.store.settings.AgentSettings;
import dev.reins.store.settings.HelperSettings;
import dev.reins.store.settings.HookSettings;
import dev.reins.store.settings.PermissionSettings;
import dev.reins.store.settings.ReviewerSettings;
import dev.reins.store.settings.SavedRule;
import dev.reins.store.settings.Settings;
import dev.reins.store.settings.SnapshotSettings;
import dev.reins.store.settings.StorageLimits;
import dev.reins.store.settings.Switches;
import dev.reins.store.settings.Template;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every key of a settings file of format 1 keeps its meaning. When this fails, change the code and never the file. */
class FormatOneSettingsTest {
    private Settings settings;
    private Secrets secrets;

    @BeforeEach
    void load(@TempDir Path folder) throws Exception {
        FormatOne old = new FormatOne(folder);
        Workbench workbench = old.workbench("");
        settings = workbench.settings();
        secrets = workbench.secrets();
        assertThat(old.warnings).isEmpty();
    }

    @Test
    void theGeneralKeysHold() {
        assertThat(settings.defaultAgent()).isEqualTo("demo");
        assertThat(settings.registryUrl()).hasToString("http://127.0.0.1:9/registry.json");
        assertThat(settings.additionalDirectories()).containsExactly(Path.of("."), Path.of("src"));
        assertThat(settings.switches()).isEqualTo(new Switches(true, false, true));
        assertThat(settings.storage()).isEqualTo(new StorageLimits(512L << 20, Duration.ofDays(36_500)));
        assertThat(settings.snapshots())
                .isEqualTo(new SnapshotSettings(SnapshotSettings.SnapshotMode.ALWAYS, 5 << 20, 64 << 20));
        assertThat(settings.helper())
                .isEqualTo(new HelperSettings(false, "heron", "small", false, false, true, 40, Duration.ofSeconds(9)));
        assertThat(settings.mcpServers())
                .map(server -> server.resolve(secrets))
                .containsExactly(
                        new McpServer.Stdio("notes", "/opt/notes", List.of("-q"), Map.of("SHELF", "top")),
                        new McpServer.Sse("wiki", URI.create("https://wiki.test/mcp"), Map.of("X-Team", "blue")),
                        new McpServer.Stdio("clock", "/opt/clock", List.of(), Map.of()));

        HookSettings ended = settings.hooks().getFirst();
        assertThat(settings.hooks()).flatMap(HookSettings::events).containsExactly("turn_ended", "needs_user");
        assertThat(ended.argv()).containsExactly("true", "ended");
        assertThat(ended.env().resolve(secrets)).isEqualTo(Map.of("TONE", "low"));
        assertThat(ended.timeout()).hasSeconds(30);
    }

    @Test
    void thePermissionsHold() {
        PermissionSettings permissions = settings.permissions();

        assertThat(permissions.mode()).isEqualTo("reads");
        assertThat(permissions.rules())
                .allMatch(saved -> saved.project() == null)
                .map(SavedRule::rule)
                .containsExactlyInAnyOrder(
                        new Rule(Rule.Effect.ALLOW, ToolKind.EXECUTE, null, null, "echo Hello *"),
                        new Rule(Rule.Effect.ALLOW, ToolKind.SEARCH, "grep", null, null),
                        Rule.command(Rule.Effect.ASK, "git push"),
                        Rule.path(Rule.Effect.DENY, "**/.env"));
        assertThat(permissions.reviewer().timeout()).hasSeconds(4);
        assertThatThrownBy(() -> permissions.reviewer().server().resolve(secrets))
                .hasMessageContaining("secret vault/key");
    }

    @Test
    void theAgentsHold() {
        assertThat(settings.agents().keySet()).containsExactly("heron", "far", "claude", "shell");

        AgentSettings heron = settings.agents().get("heron");
        assertThat(heron.argv()).containsExactly("/opt/heron/bin/heron", "serve", "--stdio");
        assertThat(heron.cwd()).isEqualTo(Path.of("/srv/heron"));
        assertThat(heron.protocol()).isEqualTo(2);
        assertThat(heron.variables()).hasToString("[HERON_COLOUR, HERON_KEY, HERON_LICENCE]");
        assertThatThrownBy(() -> heron.env(secrets)).hasMessageContaining("secret heron/key");
        assertThat(heron.options())
                .isEqualTo(Map.of("model", "large", "mode", "plan", "thought_level", "low", "thinking", "false"));
        assertThat(heron.reviewer())
                .isEqualTo(new ReviewerSettings(true, "far", null, null, "small", Duration.ofSeconds(20)));
        assertThat(heron.rules())
                .containsExactly(SavedRule.everywhere(new Rule(Rule.Effect.DENY, null, "WebFetch", null, null)));

        AgentSettings far = settings.agents().get("far");
        assertThat(far.remote().url()).isEqualTo("wss://far.test/acp");
        assertThat(far.remote().headers()).hasToString("[X-Team, Authorization]");
        assertThatThrownBy(() -> far.remote().headers().resolve(secrets)).hasMessageContaining("secret far/token");
        assertThat(far.localWorkspace()).isTrue();
        assertThat(far.reviewer().tool()).isEqualTo("judge_it");
        assertThat(far.reviewer().server().resolve(secrets))
                .isEqualTo(new McpServer.Stdio("judge", "/opt/judge", List.of(), Map.of()));

        assertThat(settings.agents().get("claude").argv()).isEmpty();
        assertThat(settings.agents().get("claude").options()).isEqualTo(Map.of("mode", "plan"));

        AgentSettings shell = settings.agents().get("shell");
        assertThat(shell.env(secrets)).isEqualTo(Map.of("PS1", "ready% "));
        assertThat(shell.terminal())
                .usingRecursiveComparison()
                .withEqualsForType((one, other) -> one.pattern().equals(other.pattern()), Pattern.class)
                .isEqualTo(TerminalProfile.of("ready%")
                        .withQuestion("Delete (?<path>\\S+)\\? ", "yes", "no", ToolKind.DELETE)
                        .withBlock("(", ")")
                        .withQuiet(Duration.ofMillis(150)));
    }

    @Test
    void theTemplatesHold() {
        Template audit = settings.templates().get("audit");

        assertThat(settings.defaultTemplate()).isEqualTo("bare");
        assertThat(settings.templates().get("bare").mcpServers()).isEmpty();
        assertThat(List.of(audit.name(), audit.description(), audit.version(), audit.agent()))
                .isEqualTo(List.of("Audit", "Reads, and runs no tests", 3, "demo"));
        assertThat(audit.options()).isEqualTo(Map.of("model", "brisk", "mode", "review", "thought_level", "high"));
        assertThat(audit.mcpServers()).containsExactly("notes");
        assertThat(audit.directories()).containsExactly(Path.of("src"));
        assertThat(audit.permissions().mode()).isEqualTo("all");
        assertThat(audit.permissions().rules())
                .containsExactly(SavedRule.everywhere(Rule.command(Rule.Effect.DENY, "echo pretend")));
        assertThat(audit.helper()).isEqualTo(HelperSettings.OFF);
    }
}
