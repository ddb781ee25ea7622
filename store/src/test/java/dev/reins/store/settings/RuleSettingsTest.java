package dev.reins.store.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.Rule;
import dev.reins.store.input.UsageException;
import dev.reins.store.secrets.SecretsFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reading and saving permission rules. */
class RuleSettingsTest {
    private static final SavedRule LS =
            new SavedRule(Rule.command(Rule.Effect.ALLOW, "ls \"${secret:a}\" | wc"), "/code/shop");

    private SecretsFixture home;

    @BeforeEach
    void createHome(@TempDir Path folder) throws IOException {
        home = new SecretsFixture(folder);
    }

    private Settings load(String text) throws IOException {
        return home.load(text.replace('\'', '"'));
    }

    private String saved() throws IOException {
        return Files.readString(home.environment.settingsFile());
    }

    private static List<String> rules(Settings settings) {
        return settings.permissions().rules().stream().map(SavedRule::toString).toList();
    }

    @Test
    void trustRulesLoadAsRulesOnTheTool() throws IOException {
        assertThat(rules(load("""
                {'clientProviders': {'permissions': {'trustRules': [
                  {'toolName': 'grep', 'decision': 'allow'},
                  {'tool_name': 'bash', 'tool_kind': 'execute', 'decision': 'Deny'}]}}}"""))).containsExactly("allow tool \"grep\"", "deny kind execute, tool \"bash\"");
        assertThat(home.warnings).isEmpty();
    }

    @Test
    void listsPastedFromClaudeCodeLoad() throws IOException {
        assertThat(rules(load("{'permissions': {'allow': ['Bash(npm test:*)', 'mcp__a'], 'deny': ['Read(./.env)']}}")))
                .containsExactly("allow command \"npm test:*\"", "allow tool \"mcp__a\"", "deny path \"./.env\"");
        assertThat(home.warnings).isEmpty();
    }

    @Test
    void aDenyRuleForAProjectThatIsNotThereIsReported() throws IOException {
        load("{'permissions': {'deny': [{'command': 'rm', 'project': '/no/such/shop'}]}}");
        assertThat(home.warnings).singleElement().asString().contains("project", "is no folder here");
    }

    @Test
    void aTemplateReplacesWhatIsAllowedAndLiftsNoRestriction() throws IOException {
        Settings settings = load("""
                {'permissions': {'allow': [{'tool': 'a'}], 'ask': [{'tool': 'b'}], 'deny': [{'tool': 'c'}]},
                 'templates': {'own': {'permissions': {'allow': [{'tool': 'd'}]}}, 'plain': {}}}""");

        assertThat(rules(settings.under(settings.templates().get("own"))))
                .containsExactly("allow tool \"d\"", "ask tool \"b\"", "deny tool \"c\"");
        assertThat(rules(settings.under(settings.templates().get("plain")))).isEqualTo(rules(settings));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'deny': ['rm']                                      | must be a rule such as
            'deny': ['git push:*']                              | Bash(git push:*)
            'deny': ['Read(/etc/hosts)']                        | //etc/hosts for an absolute path
            'deny': [{'tool': 'Task(Explore)'}]                 | take something in brackets
            'deny': [{'project': '/a'}]                         | needs a kind, a tool, a path or a command
            'allow': [{'command': 'ls', 'project': 'shop'}]     | starting with / or ~/
            'allow': [{'command': 'ls', 'project': null}]       | is null
            'deny': {'command': 'rm'}                           | permissions.deny must be
            'deny': [{}]                                        | needs a kind, a tool, a path or a command
            'denny': [{'command': 'rm'}]                        | may hold rules
            'allow': [{'kind': 'edit', 'paths': 'src'}]         | unknown key in a rule
            'allow': [{'kind': 'edit', 'path': null}]           | is null
            'allow': [{'kind': 'edit', 'path': ' '}]            | empty
            'deny': [{'kind': 'write'}]                         | must be one of read, edit
            'deny': [{'path': '*.{a,b}'}]                       | only the wildcards
            'trust_rules': [{'decision': 'deny'}]               | needs a tool_name and a decision
            'trust_rules': [{'tool_name': 'a', 'decision': 'no'}] | must be allow, ask or deny
            """)
    void aDoubtfulRuleStopsReinsInsteadOfBeingDropped(String members, String message) {
        assertThatThrownBy(() -> load("{'permissions': {" + members + "}}"))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aSavedRuleLeavesTheRestOfTheFileAsItWas() throws IOException {
        String text = """
                \uFEFF{
                    // Mine
                    "permissions": {
                        "allow": [
                            {"tool": "a"}%s // Harmless%s
                        ]
                    },
                }
                """.replace("\n", "\r\n");
        home.load(text.formatted("", ""));
        SettingsFile.addRule(home.environment, null, SavedRule.everywhere(Rule.path(Rule.Effect.ALLOW, "src/**")));
        SettingsFile.addRule(home.environment, null, SavedRule.everywhere(Rule.path(Rule.Effect.ALLOW, "src/**")));

        assertThat(saved()).isEqualTo(text.formatted(",", "\r\n            { \"path\": \"src/**\" }"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{}",
                "{'permissions': null}",
                "{'permissions': {'allow': null}}",
                "{'permissions': {'allow': [{'tool': 'a'},]}}",
                "{'clientProviders': {'permissions': {'review_agent': true}}}",
                "{'permissions': {'mode': 'ask'}, 'client_providers': {'permissions': {'mode': 'ask'}}}"
            })
    void aRuleIsSavedWhereItIsReadBack(String text) throws IOException {
        load(text);
        SettingsFile.addRule(home.environment, null, LS);
        assertThat(home.load(saved()).permissions().rules()).contains(LS);
        assertThat(home.warnings).isEmpty();
    }

    @Test
    void aTemplatesRuleStaysInTheTemplate() throws IOException {
        load("{'sessionTemplates': {'t': {'permissions': {}}}}");
        SettingsFile.addRule(home.environment, "t", LS);

        Settings settings = home.load(saved());
        assertThat(settings.permissions().rules()).isEmpty();
        assertThat(settings.under(settings.templates().get("t")).permissions().rules())
                .containsExactly(LS);
    }
}
