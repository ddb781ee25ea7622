package dev.reins.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.Rule;
import dev.reins.client.model.McpServer;
import dev.reins.sessions.Workbench;
import dev.reins.store.history.JournalHeader;
import dev.reins.store.settings.SavedRule;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The keys that format 1 gained later keep their meaning. When this fails, change the code and never the stored files. */
class LaterKeysTest {
    private FormatOne old;

    @BeforeEach
    void copy(@TempDir Path folder) throws Exception {
        old = new FormatOne(folder);
    }

    private static void replace(Path file) throws Exception {
        Path stored = Path.of(LaterKeysTest.class
                .getResource("format-1-later-keys/" + file.getFileName())
                .toURI());
        Files.copy(stored, file, StandardCopyOption.REPLACE_EXISTING);
    }

    @Test
    void theRulesAndServersOfTheSettingsHold() throws Exception {
        replace(old.home.resolve("config.json"));
        Workbench workbench = old.workbench("");

        assertThat(workbench.settings().permissions().rules())
                .containsExactlyInAnyOrder(
                        new SavedRule(Rule.command(Rule.Effect.ALLOW, "npm test *"), "~/code/shop"),
                        SavedRule.everywhere(Rule.command(Rule.Effect.DENY, "git push:*")));
        assertThat(workbench.settings().mcpServers())
                .map(server -> server.resolve(workbench.secrets(), old.project))
                .containsExactlyInAnyOrder(
                        new McpServer.Stdio("notes", "/opt/notes", List.of(old.project.toString()), Map.of()),
                        new McpServer.Stdio("clock", "/opt/clock", List.of(), Map.of("TEAM", "green")),
                        new McpServer.Http("wiki", URI.create("https://wiki.test/mcp"), Map.of()));
        assertThat(old.warnings).isEmpty();
    }

    @Test
    void aSessionKeepsTheNewNamesOfItsAgentAndTemplate() throws Exception {
        replace(old.file(FormatOne.V1, "meta.json"));
        JournalHeader header = old.workbench().history().find(FormatOne.V1).header();

        assertThat(header.agent().id()).isEqualTo("daily");
        assertThat(header.template()).isEqualTo(new JournalHeader.TemplateUsed("review", 3, "5a3c9e11"));
    }
}
