package dev.reins.store.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.store.secrets.SecretsFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretMigrationTest {
    private static final String FILE = """
            {
              // for work
              "agent_servers": {"My Agent": {"command": "a", "env": {"KEY": "first-\\"é\\"", "PORT": 80, "NONE": ""}}},
              "mcp_servers": [
                {"name": "wiki", "url": "https://a.test", "headers": [{"name": "Authorization", "value": "Bearer second"}]},
                {"name": "done", "command": "b", "env": {"KEY": "${env:HOME}"}},
              ],
              "permissions": {"review_agent": {"mcp_server": {"command": "c", "env": {"KEY": "third-value"}}}},
            }
            """;

    private SecretsFixture home;

    @BeforeEach
    void createHome(@TempDir Path folder) throws IOException {
        home = new SecretsFixture(folder);
        home.load(FILE);
    }

    private SecretMigration migration(String... only) {
        return new SecretMigration(home.environment, home.secrets, List.of(only));
    }

    private List<Object> resolved() {
        Settings settings = Settings.load(home.environment);
        return List.of(
                settings.agents().get("My Agent").env(home.secrets),
                settings.mcpServers().getFirst().resolve(home.secrets));
    }

    @Test
    void theSettingsMeanTheSameAfterwardsAndOnlyTheValuesChange() {
        List<Object> before = resolved();

        assertThat(migration().run()).hasSize(3);

        assertThat(resolved()).isEqualTo(before);
        assertThat(home.file)
                .hasContent(FILE.replace("first-\\\"é\\\"", "${secret:My-Agent/KEY}")
                        .replace("Bearer second", "${secret:wiki/Authorization}")
                        .replace("third-value", "${secret:reviewer/KEY}"));
        assertThat(migration().run()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'agents': {'a': ENTRY}, 'agent_servers': {'a': ENTRY}}",
                "{'mcp_servers': {'a': ENTRY}, 'mcpServers': {'a': ENTRY}}",
                "{'permissions': {'review_agent': {'mcp_server': ENTRY}, 'approval_agent': {'mcp_server': ENTRY}}}"
            })
    void anEntryUnderTwoSpellingsLosesItsPlaintextInBoth(String file) throws IOException {
        String entry =
                "{'command': 'a', 'env': [{'name': 'KEY', 'value': 'plain-value'}, {'name': 'B', 'value': 'plain-value'}]}";
        String text = file.replace("ENTRY", entry).replace('\'', '"');
        home.load(text);

        var moved = migration("KEY").run();

        assertThat(moved).hasSize(1);
        String secret = moved.getFirst().secret();
        assertThat(home.secrets.find(secret)).isEqualTo("plain-value");
        assertThat(home.file).hasContent(text.replace("plain-value\"},", "${secret:" + secret + "}\"},"));
    }

    @Test
    void noBackupKeepsThePlaintextNotEvenAnEarlierOne() {
        SettingsFile.addAgent(home.environment, "other", List.of("other"), Map.of());
        Path backup = SettingsFile.backup(home.environment);
        assertThat(backup).content().contains("Bearer second");

        migration().run();

        assertThat(backup).content().contains("// for work").doesNotContain("Bearer second", "first-", "third-value");
    }

    @Test
    void aPlanTouchesNeitherTheKeychainNorTheFile() throws IOException {
        assertThat(migration().plan())
                .extracting(move -> move.location().line() + " " + move.secret())
                .containsExactly("3 My-Agent/KEY", "5 wiki/Authorization", "8 reviewer/KEY");
        assertThat(home.calls()).isEmpty();
        assertThat(home.file).hasContent(FILE);
    }

    @Test
    void aFailureHalfwayLosesNothingAndASecondTryFinishes() throws IOException {
        Path refusal = home.refuse("wiki/Authorization");

        assertThatThrownBy(() -> migration().run())
                .hasMessageContainingAll(":5: mcp_servers[0].headers[0].value was not moved", "is locked");
        assertThat(home.file).hasContent(FILE);

        Files.delete(refusal);
        assertThat(migration().run())
                .extracting(SecretMigration.MovedValue::secret)
                .containsExactly("My-Agent/KEY", "wiki/Authorization", "reviewer/KEY");
    }

    @Test
    void aSecretThatIsThereAlreadyIsNotOverwritten() {
        home.secrets.set("wiki/Authorization", "someone else's");

        assertThat(migration("Authorization").run())
                .extracting(SecretMigration.MovedValue::secret)
                .containsExactly("wiki/Authorization-2");
        assertThat(home.secrets.find("wiki/Authorization")).isEqualTo("someone else's");
        assertThat(home.file).content().contains("third-value");
    }

    @Test
    void aNameThatMatchesNothingIsAMistake() {
        assertThatThrownBy(() -> migration("KEY", "authorization").run())
                .hasMessageContaining("Did you mean Authorization?");
        assertThat(home.file).hasContent(FILE);
    }

    @Test
    void aCopyOfAValueInACommentIsPointedOut() throws IOException {
        home.load(FILE.replace("for work", "was Bearer second"));

        migration().run();

        assertThat(home.warnings).singleElement().asString().contains("also on line 2");
    }
}
