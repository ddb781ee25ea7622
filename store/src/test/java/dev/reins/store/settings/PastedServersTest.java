package dev.reins.store.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.json.Json;
import dev.reins.client.model.McpServer;
import dev.reins.store.input.UsageException;
import dev.reins.store.secrets.SecretsFixture;
import dev.reins.store.settings.editor.SettingsEditor;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** MCP servers as they stand in the settings of other clients. */
class PastedServersTest {
    private SecretsFixture home;
    private Path workspace;

    @BeforeEach
    void prepare(@TempDir Path folder) throws IOException {
        home = new SecretsFixture(folder);
        workspace = Files.createDirectory(home.folder.resolve("my app"));
        home.env.putAll(
                Map.of("REGION", "north-by-west", "EMPTY", "", "FORGE", "opensesame", "SITE", "https://a.test"));
    }

    private List<McpSettings> load(String text) throws IOException {
        return home.load(text.replace('\'', '"')).mcpServers();
    }

    private McpServer server(String entry) throws IOException {
        return load("{'mcpServers': {'a': " + entry + "}}").getFirst().resolve(home.secrets, workspace);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ${REGION}                        | north-by-west
            ${env:REGION}.${ REGION }        | north-by-west.north-by-west
            ${REGION:-south}                 | north-by-west
            ${GONE:-south}${EMPTY:-!}        | south!
            <${GONE:-}${EMPTY}>              | <>
            ${env:GONE:-${userHome}/x}       | /home/ada/x
            ${workspaceFolder}${/}src        | WORKSPACE/src
            ${workspaceFolderBasename}       | my app
            $${REGION} $1 ~/x                | ${REGION} $1 ~/x
            """)
    void aReferenceIsFilledInAlikeInArgumentsVariablesAndHeaders(String text, String filled) throws IOException {
        String value = filled.replace("WORKSPACE", workspace.toString());

        assertThat(server("{'command': 'a', 'args': ['%s'], 'env': {'K': '%1$s'}}".formatted(text)))
                .isEqualTo(new McpServer.Stdio("a", "a", List.of(value), Map.of("K", value)));
        assertThat(server("{'url': '${SITE}/mcp', 'headers': {'K': '%s'}}".formatted(text)))
                .isEqualTo(new McpServer.Http("a", URI.create("https://a.test/mcp"), Map.of("K", value)));
        assertThat(home.environment.masker().text(value)).isEqualTo(value);
        assertThat(home.warnings).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'command': 'a', 'env': {'TOKEN': '${FORGE}'}}",
                "{'command': 'a', 'args': ['--api-key', '${FORGE}']}",
                "{'command': 'a', 'args': ['Authorization:${H}'], 'env': {'H': 'Bearer ${FORGE}'}}",
                "{'url': 'https://a.test/?key=${FORGE}'}",
                "{'url': 'https://a.test', 'headers': {'Authorization': 'Bearer ${FORGE}'}}"
            })
    void whatIsFilledInAsASecretIsMasked(String entry) throws IOException {
        assertThat(server(entry).name()).isEqualTo("a");

        assertThat(home.environment.masker().text("say opensesame")).isEqualTo("say ***");
    }

    @Test
    void anInputIsTheSecretOfItsIdOrElseItsDefault() throws IOException {
        home.secrets.set("api-key", "from-the-keychain");

        assertThat(load("""
                        {'inputs': [{'type': 'promptString', 'id': 'api-key', 'password': true}, {'id': 'port', 'default': '80'}],
                         'servers': {'a': {'command': 'a', 'args': ['${input:port}'], 'env': {'K': '${input:api-key}'}}}}""").getFirst().resolve(home.secrets))
                .isEqualTo(new McpServer.Stdio("a", "a", List.of("80"), Map.of("K", "from-the-keychain")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'context_servers': {'a': {'source': 'custom', 'enabled': true, 'command': 'a', 'args': ['b'],"
                        + " 'env': {'K': 'v'}, 'timeout': 60}, 'off': {'enabled': false, 'settings': {}}}}",
                "{'context_servers': {'a': {'command': {'path': 'a', 'args': ['b'], 'env': {'K': 'v'}}, 'settings': {}}}}",
                "{'servers': {'a': {'type': 'stdio', 'command': 'a', 'args': ['b'], 'env': {'K': 'v', 'N': null},"
                        + " 'cwd': '${workspaceFolder}', 'dev': {'watch': '*.ts'}}}, 'inputs': []}",
                "{'mcp': {'inputs': [], 'servers': {'a': {'command': 'a', 'args': ['b'], 'envFile': '${workspaceFolder}/.env'}}}}",
                "{'mcpServers': {'a': {'type': 'local', 'command': 'a', 'args': ['b'], 'env': {'K': 'v'}}}}"
            })
    void eachClientsShapeGivesTheSameServerWithoutAWarning(String file) throws IOException {
        Files.writeString(workspace.resolve(".env"), "K=v\n");

        assertThat(load(file).stream().map(server -> server.resolve(home.secrets, workspace)))
                .containsExactly(new McpServer.Stdio("a", "a", List.of("b"), Map.of("K", "v")));
        assertThat(home.warnings).isEmpty();
    }

    @Test
    void aServerWithAFolderOfItsOwnStartsThere() throws Exception {
        Path tools = Files.createDirectory(workspace.resolve("the tools"));
        McpServer.Stdio server = (McpServer.Stdio) server("{'command': 'pwd', 'args': ['-P'], 'cwd': 'the tools'}");
        ProcessBuilder start = new ProcessBuilder(server.command());
        start.command().addAll(server.args());

        assertThat(start.start().getInputStream()).hasContent(tools.toString());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'npx hunter2'                                        | a must be an object
            {'type': 'sse'}                                      | a has no url
            {'url': 'https://u:hunter2@a b'}                     | a.url must be an address
            {'url': '${FORGE}'}                                  | a.url must be an address
            {'url': 'http://a', 'command': 'a'}                  | a has both
            {'command': 'a', 'env': [{'name': 'K'}]}             | a.env[0] needs both
            {'command': 'a', 'args': 'hunter2'}                  | a.args must be an array
            {'command': 'a', 'args': ['${GONE}']}                | a.args[0] needs the environment variable GONE
            {'command': 'a', 'env': {'K': '${input:key}'}}       | a.env.K needs the secret key
            {'command': 'a', 'args': ['${env:ghp_hunter2AbCdEfGhIj}']} | a.args[0] refers to a variable that was not found
            {'command': 'a', 'args': ['${q8Zr3hunter2Lk0Vw7}']}  | a.args[0] refers to a variable that was not found
            {'command': 'a', 'args': ['${secret:sk-hunter2-AbCdEfGh}']} | a.args[0] refers to a secret that was not found
            {'command': 'a', 'args': ['${ENV:ghp_hunter2AbCdEfGhIj}']} | a.args[0] has ${…}, which
            {'command': '${config:python.path}'}                 | a.command has ${config:python.path}, which
            {'command': 'a', 'env': {'K': 'x${!hunter2}'}}       | a.env.K has ${…}, which
            {'command': 'a', 'env': {'K': '${hunter2'}}          | a.env.K has an unfinished reference
            {'url': 'http://a', 'headers': {'K': 'a\\u00a0b'}}   | a.headers.K holds a line break or a no-break space
            {'command': {'args': []}, 'settings': {}}            | a.command has no path
            {'command': 'a', 'cwd': 'gone'}                      | a.cwd is
            {'command': 'a', 'sandboxEnabled': true}             | a.sandboxEnabled asks for VS Code's sandbox
            {'source': 'extension', 'settings': {'k': 'hunter2'}} | a is an extension of Zed's
            """)
    void anEntryThatCannotBeUsedSaysWhyAndLeavesTheOthersAndTheEditorWorking(String entry, String message)
            throws IOException {
        List<McpSettings> servers = load("{'servers': {'a': " + entry + ", 'b': {'command': 'b'}}}");

        assertThatThrownBy(() -> servers.getFirst().resolve(home.secrets, workspace))
                .isInstanceOf(UsageException.class)
                .hasMessageStartingWith(home.file + ":1: servers." + message)
                .hasMessageNotContaining("hunter2");
        assertThat(servers.getLast().resolve(home.secrets).name()).isEqualTo("b");
        assertThat(editor().view().get("servers").items()).hasSize(2);
    }

    @Test
    void ofTwoServersWithOneNameTheFirstIsUsedAndOneWithNoneIsNot() throws IOException {
        List<McpSettings> servers = load(
                "{'mcp_servers': [{'name': 'a', 'command': 'a'}, {'name': 'a', 'command': 'b'}, {'command': 'c'}]}");

        assertThat(servers.getFirst()).isInstanceOf(McpSettings.LocalServer.class);
        assertThatThrownBy(() -> servers.get(1).resolve(home.secrets)).hasMessageContaining("[1] is named a, as is");
        assertThatThrownBy(() -> servers.get(2).resolve(home.secrets)).hasMessageContaining("[2] has no name");
    }

    private SettingsEditor editor() {
        return new SettingsEditor(home.environment, home.secrets, _ -> false, Object::toString);
    }

    private void save(SettingsEditor editor, String changes) {
        Json seen = editor.view().get("servers").items().getFirst().get("stamps");
        editor.save(Json.object(
                "form", "servers", "name", "a", "seen", seen, "changes", Json.parse(changes.replace('\'', '"'))));
    }

    @Test
    void theEditorKeepsAServerInItsShapeAndShowsNoneOfItsSecrets() throws IOException {
        load("""
                {'context_servers': {'a': {'command': {'path': 'a', 'args': ['-H', 'Authorization: Bearer hunter2'],
                                                       'env': {'K': 'hunter3', 'R': '${REGION}'}}}}}""");
        SettingsEditor editor = editor();
        assertThat(editor.view().toString()).doesNotContain("hunter");

        save(editor, "{'command': 'b', 'args': ['-v', '-H', 'Authorization: ***']}");

        assertThat(Files.readString(home.file))
                .contains("\"path\": \"b\"", "${REGION}")
                .doesNotContain("hunter3");
        assertThat(Settings.load(home.environment).mcpServers().getFirst().resolve(home.secrets))
                .isEqualTo(new McpServer.Stdio(
                        "a",
                        "b",
                        List.of("-v", "-H", "Authorization: Bearer hunter2"),
                        Map.of("K", "hunter3", "R", "north-by-west")));
    }

    @Test
    void theEditorLeavesAReferenceInAUrlAndRefusesAMistakeOnlyInTheEntryThatIsSaved() throws IOException {
        load("{'mcp': {'servers': {'a': {'url': 'https://a.test/?key=${FORGE}'}, 'broken': {}}}}");
        SettingsEditor editor = editor();

        save(editor, "{'type': 'sse'}");

        assertThat(Files.readString(home.file)).contains("key=${FORGE}", "sse");
        assertThat(editor.view().get("warnings").toString()).contains("mcp.servers.broken has no command");
        assertThatThrownBy(() -> save(editor, "{'url': 'a.test'}")).hasMessageContaining("must be an address");
    }
}
