package dev.reins.store.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.store.secrets.SecretsFixture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TemplatesTest {
    private SecretsFixture home;

    @BeforeEach
    void createHome(@TempDir Path folder) throws IOException {
        home = new SecretsFixture(folder);
    }

    private Settings load(String template) throws IOException {
        return home.load("""
                {"default_agent": "general",
                 "mcpServers": {"a": {"command": "a"}, "b": {"command": "b"}, "off": {"command": "c", "enabled": false}},
                 "additional_directories": ["/one"],
                 "permissions": {"mode": "all", "review_agent": true},
                 "assistant_agent": {"enabled": true, "model": "small"},
                 "templates": {"t": {%s}}}""".formatted(template.replace('\'', '"')));
    }

    private Template template(String text) throws IOException {
        return load(text).templates().get("t");
    }

    private Settings under(String text) throws IOException {
        return load(text).under(template(text));
    }

    @Test
    void whatATemplateLeavesOutIsInherited() throws IOException {
        Settings settings = load("");
        Template template = settings.templates().get("t");

        assertThat(settings.under(template)).isEqualTo(settings);
        assertThat(settings.approve()).isEqualTo("all");
        assertThat(template.name() + "@" + template.version()).isEqualTo("t@1");
    }

    @Test
    void serversAreChosenAndDirectoriesAdded() throws IOException {
        assertThat(under("'mcp_servers': []").mcpServers()).isEmpty();
        assertThat(under("'mcp_servers': ['b', 'off']").mcpServers())
                .extracting(McpSettings::name)
                .containsExactly("b");
        assertThat(under("'additional_directories': ['/two', '/one']").additionalDirectories())
                .containsExactly(Path.of("/one"), Path.of("/two"));
    }

    @Test
    void agentPermissionsAndHelperAreReplacedWhole() throws IOException {
        Settings settings = under("'agent': 'own', 'permissions': {}, 'assistant_agent': {'enabled': false}");

        assertThat(settings.defaultAgent()).isEqualTo("own");
        assertThat(settings.approve()).isNull();
        assertThat(settings.permissions()).isEqualTo(PermissionSettings.NONE);
        assertThat(settings.helper()).isEqualTo(HelperSettings.OFF);
        assertThat(under("'permissions': {'mode': 'none'}").approve()).isEqualTo("none");
    }

    @Test
    void optionsComeInTheOrderToSetThem() throws IOException {
        assertThat(template("'effort': 'e', 'mode': 'p', 'model': 'm'").options())
                .containsExactly(Map.entry("model", "m"), Map.entry("mode", "p"), Map.entry("thought_level", "e"));
    }

    @Test
    void theFingerprintFollowsWhatATemplateDoesAndNotHowItIsWritten() throws IOException {
        List<String> fingerprints = new ArrayList<>();
        for (String text : List.of(
                "",
                "'agent': 'x'",
                "'model': 'x'",
                "'mode': 'x'",
                "'effort': 'x'",
                "'mcp_servers': []",
                "'mcp_servers': ['a']",
                "'additional_directories': ['x']",
                "'permissions': {}",
                "'permissions': {'mode': 'all'}",
                "'assistant_agent': {}")) {
            fingerprints.add(template(text).fingerprint());
        }

        assertThat(fingerprints).doesNotHaveDuplicates();
        assertThat(template("'mcp_servers': ['a', 'b'], 'permissions': {'mode': 'ask', 'review_agent': true}")
                        .fingerprint())
                .isEqualTo(template("'name': 'N', 'permissions': {'reviewAgent': true, 'mode': 'ask'}, "
                                + "'mcpServers': ['b', 'a']")
                        .fingerprint());
    }
}
