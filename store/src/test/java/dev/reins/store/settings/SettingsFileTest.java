package dev.reins.store.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.json.Json;
import dev.reins.store.input.UsageException;
import dev.reins.store.secrets.SecretsFixture;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsFileTest {
    private SecretsFixture home;

    @BeforeEach
    void createHome(@TempDir Path folder) throws IOException {
        home = new SecretsFixture(folder);
    }

    private void add(String name) {
        SettingsFile.addAgent(home.environment, name, List.of("wren", "--acp"), Map.of("TONE", "dry"));
    }

    private AgentSettings agent(String name) {
        return Settings.load(home.environment).agents().get(name);
    }

    @Test
    void aNewFileIsPrivateAndPointsAtTheSchema() throws IOException {
        add("wren");

        assertThat(agent("wren").argv()).containsExactly("wren", "--acp");
        assertThat(Files.getPosixFilePermissions(home.file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(Path.of(URI.create(
                        Json.parse(Files.readString(home.file)).get("$schema").string())))
                .content()
                .contains("Reins settings");
        assertThat(SettingsFile.backup(home.environment)).doesNotExist();
    }

    @Test
    void savingKeepsUnknownKeysSpellingLayoutAndCommentsAndBacksUpFirst() throws IOException {
        String before = """
                \uFEFF{
                \t"thème": {"size": 1.50},
                \t"agentServers": {
                \t\t"old": {"command": "old", "extra": 1} // mine, for now
                \t}
                }
                """.replace("\n", "\r\n");
        home.load(before);

        add("wren");

        assertThat(home.file).hasBinaryContent("""
                \uFEFF{
                \t"thème": {"size": 1.50},
                \t"agentServers": {
                \t\t"old": {"command": "old", "extra": 1}, // mine, for now
                \t\t"wren": {
                \t\t\t"type": "custom",
                \t\t\t"command": "wren",
                \t\t\t"args": ["--acp"],
                \t\t\t"env": {
                \t\t\t\t"TONE": "dry"
                \t\t\t}
                \t\t}
                \t}
                }
                """.replace("\n", "\r\n").getBytes(UTF_8));
        assertThat(SettingsFile.backup(home.environment)).hasBinaryContent(before.getBytes(UTF_8));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "\uFEFF",
                "// nothing yet",
                "{}",
                "{/* , */}",
                "{\"agents\": null}",
                "{\"x\": 1}",
                "{\"x\": true /* , */ , }",
                "{\"agents\": {\"a\": {\"command\": \"a\"},},}",
                "{\"agents\": {\"wren\": null}}",
                "{\"agents\": {}, \"agent_servers\": {\"wren\": {\"type\": \"registry\", \"env\": []}}}"
            })
    void anAgentCanBeAddedHoweverTheFileEnds(String text) throws IOException {
        home.load(text);

        add("wren");

        assertThat(agent("wren").argv()).containsExactly("wren", "--acp");
        assertThat(agent("wren").env(home.secrets)).isEqualTo(Map.of("TONE", "dry"));
    }

    @Test
    void anEntryWithoutACommandGetsOneAndKeepsItsOwnValues() throws IOException {
        home.load("{\"agent_servers\": {\"wren\": {\"type\": \"registry\", \"env\": {\"TONE\": \"warm\"}}}}");

        add("wren");

        assertThat(agent("wren").argv()).containsExactly("wren", "--acp");
        assertThat(agent("wren").env(home.secrets)).isEqualTo(Map.of("TONE", "warm"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"agents\": {\"wren\": {\"command\": \"mine\"}}}", "{\"agents\": ", "[]"})
    void aBrokenFileOrATakenNameIsLeftAlone(String text) throws IOException {
        Files.writeString(home.file, text);

        assertThatThrownBy(() -> add("wren")).isInstanceOf(UsageException.class).hasMessageContaining("config.json:1");
        assertThat(home.file).hasContent(text);
    }

    @Test
    void anEntryThatStandsUnderTwoSpellingsGetsTheCommandInBothAndKeepsItsSecrets() throws IOException {
        home.secrets.set("tone", "warm");
        String agents = "{\"wren\": {\"type\": \"registry\", \"env_refs\": {\"TONE\": \"tone\"}}}";
        home.load("{\"agents\": " + agents + ", \"agentServers\": " + agents + "}");

        add("wren");

        assertThat(agent("wren").argv()).containsExactly("wren", "--acp");
        assertThat(agent("wren").env(home.secrets)).isEqualTo(Map.of("TONE", "warm"));
    }

    @Test
    void aFileInAnotherEncodingIsNotEdited() throws IOException {
        byte[] wide = "{\"agents\": {}}".getBytes(StandardCharsets.UTF_16);
        Files.write(home.file, wide);

        assertThatThrownBy(() -> add("wren")).hasMessageContaining("as UTF-8");
        assertThat(home.file).hasBinaryContent(wide);
    }

    @Test
    void aLinkIsFollowedEvenBeforeItsTargetExists() throws IOException {
        Files.createSymbolicLink(home.file, Path.of("dotfiles/reins.json"));

        add("one");
        add("two");

        assertThat(home.file).isSymbolicLink();
        assertThat(home.folder.resolve("dotfiles/reins.json")).content().contains("\"one\"", "\"two\"");
    }

    @Test
    void writersAtTheSameTimeLoseNothing() {
        try (ExecutorService writers = Executors.newFixedThreadPool(8)) {
            IntStream.range(0, 16).forEach(i -> writers.execute(() -> add("agent" + i)));
        }

        assertThat(Settings.load(home.environment).agents()).hasSize(16);
    }
}
