package dev.reins.store.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.store.input.UsageException;
import dev.reins.store.secrets.SecretsFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In these texts an apostrophe stands for a double quote, and a pilcrow for a line end. */
class MistakesTest {
    private SecretsFixture home;

    @BeforeEach
    void createHome(@TempDir Path folder) throws IOException {
        home = new SecretsFixture(folder);
    }

    private Settings load(String text) throws IOException {
        return home.load(text.replace('\'', '"').replace("¶", "\r\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [] | 1: The file must be an object
            'agents': {} | 1: The file must be an object. Put { and }
            {}¶{} | 2: The file goes on after its end
            {¶'agents': []} | 2: agents must be an object
            {'agents': {¶'a': {'args': []}}} | 2: agents.a has no command
            {'agents': {'a': {¶'command': ' '}}} | 2: agents.a.command is empty
            {'agents': {'': {'command': 'a'}}} | 1: agents has an entry with an empty name
            {'agents': {'a': {¶'command': ['a', 'hunter2']}}} | 2: agents.a.command must be the program alone
            {'agents': {'a': {'command': 'a',¶'args': 'hunter2'}}} | 2: agents.a.args must be an array
            {'agents': {'a': {'command': 'a', 'args': [¶¶{}]}}} | 3: agents.a.args[0] must be a string
            {'agents': {'a': {'command': 'a',¶'protocol': 3}}} | 2: agents.a.protocol must be 1 or 2
            {'agents': {'a': {'command': 'a', ¶'terminal': 'aidr'}}} | 2: agents.a.terminal cannot be used. There is no terminal profile
            {'agents': {'a': {'command': 'a', 'terminal': {}}}} | 1: agents.a.terminal has no prompt
            {'agents': {'a': {'command': 'a', 'terminal': {¶'prompt': 'a)(b'}}}} | 2: agents.a.terminal.prompt cannot be used. The pattern a)(b is not a regular expression
            {'agents': {'a': {'command': 'a', 'terminal': {'prompt': '>*'}}}} | 1: agents.a.terminal.prompt cannot be used. The pattern matches an empty line
            {'agents': {'a': {'command': 'a', 'terminal': {'prompt': '>', 'questions': [¶{'pattern': '[y/n'}]}}}} | 2: agents.a.terminal.questions[0] cannot be used. The pattern [y/n is not
            {'agents': {'a': {'command': 'a', 'terminal': {'prompt': '>', 'questions': [{'pattern': 'ok', 'kind': 'edits'}]}}}} | 1: agents.a.terminal.questions[0].kind is no tool kind
            {'agents': {'a': {'command': 'a', 'terminal': {'prompt': '>', 'multiline': {'start': '{'}}}}} | 1: agents.a.terminal.multiline has no end
            {'agents': {'a': {'command': 'a', 'terminal': {'prompt': '>', 'quiet_ms': 0}}}} | 1: agents.a.terminal.quiet_ms cannot be used
            {'agents': {'a': {'command': 'a', 'env': ['K=hunter2']}}} | 1: agents.a.env[0] must be an object
            {'agents': {'a': {'command': 'a', 'env': {'K=hunter2': ''}}}} | 1: agents.a.env.K=*** has a space or an =
            {'agents': {'a': {'command': 'a', 'env': {'K': 'hunter2\\u0000'}}}} | 1: agents.a.env.K holds a NUL
            {'agents': {'a': {'command': 'a', 'env': {'K': '${env:hunter2'}}}} | 1: agents.a.env.K has an unfinished
            {'agents': {'a': {'command': 'a', 'cwd': '/a',¶'workingDirectory': '/b'}}} | 2: agents.a.workingDirectory and agents.a.cwd on line 1
            {'agents': {'a': {'command': 'a', 'env': {'K': 'hunter2'},¶'env_refs': {'K': 'k'}}}} | 2: agents.a.env_refs.K and agents.a.env.K on line 1
            {'agents': {'a': {'command': 'a'}},¶'agent_servers': {'a': {'command': 'b'}}} | 2: agent_servers.a and agents.a on line 1
            {'serve': {'terminals': true},¶'client_providers': {'terminal': {'enabled': false}}} | 2: client_providers.terminal.enabled and serve.terminals
            {'default_agent': 'a',¶'default_agent': 'b'} | 2: default_agent is also on line 1
            {'agents': {'a': {'command': 'a', 'env': [{'name': 'K'}]}}} | 1: agents.a.env[0] needs both
            {'mcpServers': 'a'} | 1: mcpServers must be an array
            {'serve': {¶'terminals': 'false'}} | 2: serve.terminals must be true or false
            {'storage': {'retention_days': 0}} | 1: storage.retention_days must be more than 0
            {'storage': {'max_size_gb': '1,5'}} | 1: storage.max_size_gb must be a number
            {'permissions': {'mode': 'read'}} | 1: permissions.mode must be ask, reads, edits, review, auto, all or none. Did you mean reads?
            {'templates': {'t': {'version': 1.5}}} | 1: templates.t.version must be a whole number
            {'templates': {'t': {'mcp_servers': ['x']}}} | 1: templates.t.mcp_servers[0] names the MCP server x
            {'templates': {'look': {}},¶'default_template': 'lok'} | 2: default_template names the template lok, which is not defined. Did you mean look?
            """)
    void aMistakeNamesFileLineAndKeyButNoValue(String text, String message) {
        assertThatThrownBy(() -> load(text))
                .isInstanceOf(UsageException.class)
                .hasMessageStartingWith(home.file + ":" + message)
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'env': {'A': 1,¶'K': hunter2}} | 2 | env.K | straight double quotes
            {'env': {¶'K': “hunter2”}} | 2 | env.K | quotes
            {'env': {'K': 'hunter2'¶'L': 1}} | 2 | env.K | A comma is missing
            {'env': {'K' 'hunter2'}} | 1 | env.K | A colon
            {'env': {¶'K': 'hunter2¶}} | 2 | env.K | Close the string
            {'cwd': 'C:\\Users\\hunter2'} | 1 | cwd | backslash
            {'env': {¶# hunter2¶}} | 2 | env | A comment starts with //
            {'storage': {'max_size_gb': NaN}} | 1 | storage.max_size_gb | Write a number
            {'args': ['hunter2'}} | 1 | args[0] | bracket
            {'env': {'K': 'hunter2'}¶ | 2 | env.K | ends too soon
            """)
    void aSyntaxErrorNamesTheLineTheKeyAndTheRemedyButNoValue(String text, int line, String key, String remedy) {
        assertThatThrownBy(() -> load(text))
                .isInstanceOf(UsageException.class)
                .hasMessageStartingWith(home.file + ":" + line + ": Not valid JSON")
                .hasMessageContainingAll("near " + key + ".", remedy)
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {¶'defualt_agent': 'a'} | 2: defualt_agent is an unknown key, and is ignored. Did you mean default_agent?
            {'MCP-Servers': []} | 1: MCP-Servers is an unknown key, and is ignored. Did you mean mcp_servers?
            {'agents': {'a': {'command': 'a', 'arg': []}}} | 1: agents.a.arg is an unknown key, and is ignored. Did you mean args?
            {'agents': {'a': {'command': 'a', 'env': {'K': '${K}'}}}} | 1: agents.a.env.K has a ${ that is passed on
            {'agents': {'a': {'type': 'registry', 'args': ['x']}}} | 1: agents.a.args is ignored
            {'mcpServers': {'a': {'url': 'http://a', 'env': {'K': 'v'}}}} | 1: mcpServers.a.env is ignored
            """)
    void whatHasNoEffectGetsOneWarning(String text, String message) throws IOException {
        load(text);

        assertThat(home.warnings).singleElement().asString().startsWith(home.file + ":" + message);
    }

    @Test
    void aMisspelledCommandGetsItsNearMissBeforeTheError() {
        assertThatThrownBy(() -> load("{'agents': {'a': {'comand': 'a'}}}")).hasMessageContaining("has no command");
        assertThat(home.warnings).singleElement().asString().endsWith("Did you mean command?");
    }

    @Test
    void fourMebibytesLoadAndOneByteMoreDoesNot() throws IOException {
        String padding = " ".repeat((4 << 20) - 2);

        assertThat(load("{}" + padding)).isEqualTo(Settings.none());
        assertThatThrownBy(() -> load("{} " + padding)).hasMessageContaining("over the limit of 4 MiB");
    }

    @Test
    void deepNestingIsAMistakeAndNoCrash() {
        assertThatThrownBy(() -> load("{'x': " + "[".repeat(100_000)))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("nested too deeply");
    }

    @Test
    void aFileThatCannotBeReadIsNotTakenForNoSettings() throws IOException {
        Files.createDirectory(home.file);

        assertThatThrownBy(() -> Settings.load(home.environment))
                .isInstanceOf(UsageException.class)
                .hasMessageStartingWith("Cannot read the settings file " + home.file);
    }
}
