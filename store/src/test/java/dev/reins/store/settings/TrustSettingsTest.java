package dev.reins.store.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.model.McpServer;
import dev.reins.store.input.UsageException;
import dev.reins.store.secrets.SecretsFixture;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The settings of the reviewer, the helper and snapshots. */
class TrustSettingsTest {
    private SecretsFixture home;

    @BeforeEach
    void createHome(@TempDir Path folder) throws IOException {
        home = new SecretsFixture(folder);
    }

    private Settings load(String members) throws IOException {
        return home.load(
                ("{'mcpServers': {'judge': {'command': 'j', 'disabled': true}}, " + members + "}").replace('\'', '"'));
    }

    private ReviewerSettings reviewer(String value) throws IOException {
        return load("'permissions': {'review_agent': " + value + "}")
                .permissions()
                .reviewer();
    }

    @Test
    void aReviewerIsASwitchAnAgentOrAServer() throws IOException {
        home.secrets.set("key", "from-the-keychain");

        assertThat(reviewer("true")).isEqualTo(ReviewerSettings.USUAL);
        assertThat(reviewer("false").enabled()).isFalse();
        assertThat(reviewer("{'agentServerName': 'a', 'model': 'm', 'timeoutMs': 1500}"))
                .isEqualTo(new ReviewerSettings(true, "a", null, null, "m", Duration.ofMillis(1500)));
        assertThat(reviewer("{'mcp_server_name': 'judge'}"))
                .extracting(it -> it.server().name(), ReviewerSettings::tool, ReviewerSettings::timeout)
                .containsExactly("judge", "review_permission", Duration.ofSeconds(10));
        assertThat(reviewer("{'mcp_server': {'command': 'c', 'env_refs': {'K': 'key'}}}")
                        .server()
                        .resolve(home.secrets))
                .isEqualTo(new McpServer.Stdio("reviewer", "c", List.of(), Map.of("K", "from-the-keychain")));
        assertThat(load("'permissions': {'mode': 'review'}").approve()).isEqualTo("review");
        assertThat(home.warnings).isEmpty();
    }

    @Test
    void anAgentChangesDetailsOfTheReviewerOrReplacesIt() throws IOException {
        ReviewerSettings general = reviewer("{'agent': 'general', 'model': 'large', 'timeout_ms': 5}");
        Map<String, AgentSettings> agents = load("""
                'agents': {'a': {'command': 'a', 'review_agent': {'model': 'small'}},
                           'b': {'command': 'b', 'permissions': {'review_agent': {'agent': 'other'}}},
                           'c': {'command': 'c', 'review_agent': false}}""").agents();

        assertThat(general.under(agents.get("a").reviewer()))
                .isEqualTo(new ReviewerSettings(true, "general", null, null, "small", Duration.ofMillis(5)));
        assertThat(general.under(agents.get("b").reviewer()))
                .isEqualTo(new ReviewerSettings(true, "other", null, null, null, null));
        assertThat(general.under(agents.get("c").reviewer()).enabled()).isFalse();
    }

    @Test
    void theHelperIsOffUntilItIsEnabled() throws IOException {
        assertThat(load("'assistant_agent': {}").helper()).isEqualTo(HelperSettings.OFF);
        assertThat(load("'assistantAgent': {'enabled': true, 'agent': 'a', 'summarizeTurns': false, 'timeout_ms': 7,"
                                + " 'fallback_title_characters': 8, 'collapse_execution_process': false}")
                        .helper())
                .isEqualTo(new HelperSettings(true, "a", null, true, false, false, 8, Duration.ofMillis(7)));
        assertThat(home.warnings).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}                                   | ALWAYS | 20971520 | 67108864
            'git'                                | GIT    | 20971520 | 67108864
            true                                 | ALWAYS | 20971520 | 67108864
            'off'                                | OFF    | 20971520 | 67108864
            {'mode': false}                      | OFF    | 20971520 | 67108864
            {'mode': 'Always', 'maxFileMb': 0.5} | ALWAYS | 524288   | 67108864
            {'max_untracked_mb': '2'}            | ALWAYS | 20971520 | 2097152
            """)
    void snapshotsHaveAModeAndLimits(String value, SnapshotSettings.SnapshotMode mode, long file, long untracked)
            throws IOException {
        assertThat(load("'snapshots': " + value).snapshots()).isEqualTo(new SnapshotSettings(mode, file, untracked));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'permissions': {'review_agent': 'a'} | must be true, false or an object
            'permissions': {'review_agent': {'agent': 'a', 'mcp_server_name': 'judge'}} | more than one reviewer
            'permissions': {'review_agent': {'mcp_server_name': 'jugde'}} | jugde, which is not defined
            'permissions': {'review_agent': {'timeout_ms': 0}} | timeout_ms must be a whole number from 1
            'templates': {'t': {'permissions': {'review_agent': {'mcp_server': {'command': 'c'}}}}} | cannot stand in a template
            'assistant_agent': {'fallback_title_characters': 129} | from 8 to 128
            'snapshots': {'mode': 'allways'} | must be git, always or off
            'snapshots': {'max_file_mb': 0} | must be more than 0
            """)
    void aMistakeIsNamed(String members, String message) {
        assertThatThrownBy(() -> load(members))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(message);
    }
}
