package dev.reins.store.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.store.input.UsageException;
import dev.reins.store.secrets.SecretsFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Values that refer to secrets and variables. */
class ReferencesTest {
    private SecretsFixture home;

    @BeforeEach
    void createHome(@TempDir Path folder) throws IOException {
        home = new SecretsFixture(folder);
    }

    private Map<String, String> env(String fields) throws IOException {
        return home.load("{\"agents\": {\"a\": {\"command\": \"a\",\n" + fields.replace('\'', '"') + "}}}")
                .agents()
                .get("a")
                .env(home.secrets);
    }

    @Test
    void referencesAreFilledInOnceAndOnlyTheSecretOnesAreMasked() throws IOException {
        home.secrets.set("work/key", "k-${env:USER}-k");
        home.env.put("REGION", "north-by-west");

        assertThat(env("'env': {'A': 'Bearer ${secret:work/key}@${env:REGION}', 'B': '$${env:X} $1', 'C': 80},"
                        + " 'env_refs': {'D': 'work/key'}"))
                .isEqualTo(Map.of(
                        "A", "Bearer k-${env:USER}-k@north-by-west",
                        "B", "${env:X} $1",
                        "C", "80",
                        "D", "k-${env:USER}-k"));
        assertThat(home.environment.masker().text("k-${env:USER}-k in north-by-west"))
                .isEqualTo("*** in north-by-west");
        assertThat(home.warnings).isEmpty();
    }

    @Test
    void aSecretsGeneratedNameIsNotTakenForAToken() {
        for (String name :
                List.of("keychain://app/0f8fad5b-d9cb-469f-a165-70867728950e", "hf_mcp/TOKEN.app-1a2b3c4d")) {
            assertThatThrownBy(() -> env("'env_refs': {'A': '" + name + "'}"))
                    .hasMessageContaining("`reins secret set " + name + "`");
        }
    }

    @Test
    void whatIsMissingNamesTheExactFieldAndTheRemedy() {
        assertThatThrownBy(() -> env("'env': [{'name': 'A', 'value': '${secret:gone}'}]"))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll("config.json:2: agents.a.env[0].value", "`reins secret set gone`");
        assertThatThrownBy(() -> env("'envRefs': {'A': 'keychain://app/0f'}"))
                .hasMessageContainingAll(":2: agents.a.envRefs.A", "`reins secret set keychain://app/0f`");
        assertThatThrownBy(() -> env("'env': {'A': '${env:GONE}'}"))
                .hasMessageContainingAll(":2: agents.a.env.A", "variable GONE");
        home.env.put("PATH", "/nowhere");
        assertThatThrownBy(() -> env("'env': {'A': '${secret:k}'}"))
                .hasMessageContainingAll(":2: agents.a.env.A", "secret-tool is not on the PATH");
    }

    @Test
    void onlyTheSecretsOfWhatIsUsedAreLookedUp() throws IOException {
        Files.writeString(home.folder.resolve("keychain/used"), "from-the-keychain");
        Settings settings = home.load("""
                {"agents": {"a": {"command": "a", "env": {"K": "${secret:agent}"}}},
                 "mcpServers": {"one": {"url": "https://a.test", "headers": {"X-Key": "plain-value"}, "header_refs": {"Y": "used"}},
                                "two": {"command": "b", "env": {"K": "${secret:unused}"}}}}""");
        assertThat(home.calls()).isEmpty();

        settings.mcpServers().getFirst().resolve(home.secrets);

        assertThat(home.calls()).containsExactly("lookup service reins account used");
        assertThat(home.environment.masker().text("plain-value from-the-keychain"))
                .isEqualTo("*** ***");
    }

    @Test
    void noTextFormHoldsAValue() throws IOException {
        Settings settings = home.load("""
                {"registry_url": "https://u:hunter2@a.test",
                 "agents": {"a": {"command": "a", "args": ["hunter2"], "env": {"K": "hunter2"}}},
                 "mcpServers": {"one": {"url": "https://a.test/hunter2"}, "two": {"command": "b", "args": ["hunter2"]}},
                 "permissions": {"review_agent": {"mcp_server": {"command": "c", "args": ["hunter2"], "env": {"K": "hunter2"}}}},
                 "templates": {"t": {"permissions": {"review_agent": {"mcp_server_name": "one"}}}}}""");

        assertThat(List.of(
                                settings,
                                settings.agents(),
                                settings.agents().get("a").variables(),
                                settings.permissions(),
                                settings.templates())
                        .toString())
                .doesNotContain("hunter2");
    }
}
