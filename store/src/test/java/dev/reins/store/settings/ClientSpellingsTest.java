package dev.reins.store.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.model.McpServer;
import dev.reins.store.secrets.SecretsFixture;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The same settings, as each client spells them. */
class ClientSpellingsTest {
    private SecretsFixture home;

    @BeforeEach
    void createHome(@TempDir Path folder) throws IOException {
        home = new SecretsFixture(folder);
    }

    static String sample(String name) throws IOException {
        try (InputStream in = ClientSpellingsTest.class.getResourceAsStream(name + ".json")) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private List<McpServer> servers(Settings settings) {
        return settings.mcpServers().stream()
                .map(server -> server.resolve(home.secrets))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"own", "session-block", "desktop", "desktop-camel"})
    void eachClientsFileGivesTheSameAgentsAndServersWithoutAWarning(String name) throws IOException {
        Settings settings = home.load(sample(name));

        AgentSettings agent = settings.agents().get("heron");
        assertThat(settings.defaultAgent()).isEqualTo("heron");
        assertThat(agent.argv()).containsExactly("/opt/heron/bin/heron", "serve", "--stdio");
        assertThat(agent.env(home.secrets)).isEqualTo(Map.of("HERON_COLOUR", "off"));
        assertThat(settings.additionalDirectories()).containsExactly(Path.of("/srv/specs"));
        assertThat(servers(settings))
                .containsExactly(
                        new McpServer.Stdio("notes", "/opt/notes", List.of("-q"), Map.of("SHELF", "top")),
                        new McpServer.Http("wiki", URI.create("https://wiki.test/mcp"), Map.of("X-Team", "blue")));
        assertThat(home.warnings).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"own", "desktop", "desktop-camel"})
    void switchesStorageAndTemplatesMeanTheSameInEachSpelling(String name) throws IOException {
        String fingerprint = home.load(sample("own")).templates().get("audit").fingerprint();
        Settings settings = home.load(sample(name));

        assertThat(settings.agents().get("heron").cwd()).isEqualTo(Path.of("/srv/heron"));
        assertThat(settings.switches()).isEqualTo(new Switches(true, false, false));
        assertThat(settings.storage()).isEqualTo(new StorageLimits(512L << 20, Duration.ofDays(14)));
        assertThat(settings.defaultTemplate()).isEqualTo("audit");
        assertThat(settings.templates().get("audit").fingerprint()).isEqualTo(fingerprint);
    }

    @Test
    void zedsEntriesWithoutACommandAddToTheCatalogue() throws IOException {
        Settings settings = home.load(sample("zed"));

        assertThat(settings.agents().values())
                .extracting(agent -> agent.name() + agent.argv())
                .containsExactly(
                        "Wren Local[node, wren.js]", "untyped[wren]", "gemini[]", "claude-acp[]", "from-extension[]");
        assertThat(settings.agents().get("claude-acp").env(home.secrets)).isEqualTo(Map.of("REGION", "north"));
        assertThat(settings.agents().get("claude-acp").options())
                .containsExactly(Map.entry("model", "large"), Map.entry("mode", "plan"), Map.entry("fast", "true"));
        assertThat(settings.defaultAgent()).isEqualTo("Wren Local");
        assertThat(home.warnings).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1,1", "2,2", "2.0,2", "\"v2\",2", "\"2\",2", "\"v1\",1", "null,1"})
    void theProtocolIsANumberOrAWord(String spelled, int protocol) throws IOException {
        Settings settings = home.load("{\"agents\": {\"a\": {\"command\": \"a\", \"protocol\": " + spelled + "}}}");

        assertThat(settings.agents().get("a").protocol()).isEqualTo(protocol);
    }

    @Test
    void aNumberMayStandInQuotes() throws IOException {
        Settings settings = home.load("""
                {"storage": {"max_size_gb": "0.25", "retention_days": "7"}, "templates": {"t": {"version": "4"}}}""");

        assertThat(settings.storage()).isEqualTo(new StorageLimits(256L << 20, Duration.ofDays(7)));
        assertThat(settings.templates().get("t").version()).isEqualTo(4);
    }

    @Test
    void blocksPastedFromSeveralClientsAddUp() throws IOException {
        Settings settings = home.load("""
                {"agents": {"a": {"command": "a"}}, "agent_servers": {"b": {"command": "b"}},
                 "session": {"mcp_servers": [{"name": "one", "command": "one"}]},
                 "mcpServers": {"two": {"type": "sse", "url": "http://127.0.0.1:9/"},
                                "off": {"command": "off", "disabled": true}}}""");

        assertThat(settings.agents()).containsOnlyKeys("a", "b");
        assertThat(settings.defaultAgent()).isNull();
        assertThat(servers(settings))
                .containsExactly(
                        new McpServer.Sse("two", URI.create("http://127.0.0.1:9/"), Map.of()),
                        new McpServer.Stdio("one", "one", List.of(), Map.of()));
    }

    @Test
    void whatReinsCannotRunLoadsAndIsRefusedOnUse() throws IOException {
        Settings settings = home.load("""
                {"agents": {"far": {"type": "pigeon", "url": "wss://far.test"}, "near": {"url": "near.test"}},
                 "mcp_servers": [{"name": "inner", "type": "acp", "id": "7"}]}""");

        assertThat(home.warnings).isEmpty();
        assertThatThrownBy(() -> settings.agents().get("far").env(home.secrets))
                .hasMessageContaining(":1: agents.far has the type pigeon");
        assertThat(settings.agents().get("near").refusal()).contains("agents.near.url cannot be used");
        assertThatThrownBy(() -> servers(settings)).hasMessageContaining(":2: mcp_servers[0] is the MCP server inner");
    }

    @Test
    void programsStartFromTheFilesFolderAndDirectoriesAreLeftToTheWorkspace() throws IOException {
        Settings settings = home.load("""
                {"agents": {"a": {"command": "./bin/a", "args": ["~/x", 80]},
                            "b": {"command": "bin/b", "cwd": "~/b"},
                            "c": {"command": "~/c", "cwd": "work"}},
                 "additional_directories": ["../lib", "~"]}""");

        assertThat(settings.agents().get("a").argv()).containsExactly(home.folder + "/bin/a", "~/x", "80");
        assertThat(settings.agents().get("b").argv()).containsExactly("/home/ada/b/bin/b");
        assertThat(settings.agents().get("c").argv()).containsExactly("/home/ada/c");
        assertThat(settings.agents().get("c").cwd()).isEqualTo(home.folder.resolve("work"));
        assertThat(settings.additionalDirectories()).containsExactly(Path.of("../lib"), Path.of("/home/ada"));
    }

    @Test
    void commentsTrailingCommasAByteOrderMarkAndCrlfChangeNothing() throws IOException {
        Settings settings = home.load("""
                \uFEFF// mine
                {"//": 1, "//": 2, /* x */
                 "agents": {"a": {"command": "a", "args": ["//é",],},},
                }
                """.replace("\n", "\r\n"));

        assertThat(settings.agents().get("a").argv()).containsExactly("a", "//é");
        assertThat(home.warnings).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " \n", "\uFEFF", "\uFEFF\r\n", "// later\n", "{}", "{\"registry_url\": \"\"}"})
    void anEmptyFileIsTheSameAsNone(String text) throws IOException {
        assertThat(Settings.load(home.environment)).isEqualTo(Settings.none());
        assertThat(home.load(text)).isEqualTo(Settings.none());
    }
}
