package dev.reins.store.settings.editor;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.json.Json;
import dev.reins.store.jsonc.JsoncDocument;
import dev.reins.store.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SettingsUndoTest extends SettingsForms {
    private String undoKey(String form, String name, String changes) {
        return requireNonNull(editor.save(request(form, name, changes)).undo());
    }

    private Json content() throws IOException {
        return JsoncDocument.read(user.file).top().json();
    }

    @Test
    void anyEntryOfAnyClientsFileComesBackWhetherOrNotTheFileChangedMeanwhile() throws IOException {
        int undone = 0;
        for (String sample : List.of("own", "zed", "desktop", "desktop-camel", "session-block")) {
            try (var in =
                    requireNonNull(getClass().getResourceAsStream("/dev/reins/store/settings/" + sample + ".json"))) {
                Files.write(user.file, in.readAllBytes());
            }
            for (String form : List.of("agents", "servers", "templates", "hooks")) {
                for (Json entry : editor.view().get(form).items()) {
                    String name = entry.get("name").string("");
                    String text = file();
                    Json content = content();
                    try {
                        editor.undo(remove(form, name));
                    } catch (FormFieldException inUse) {
                        assertThat(inUse).hasMessageContaining("uses this");
                        continue;
                    }
                    assertThat(file()).isEqualTo(text);

                    String key = remove(form, name);
                    Files.writeString(user.file, Files.readString(user.file) + "\n// Later.\n");
                    editor.undo(key);
                    assertThat(content()).isEqualTo(content);
                    assertThat(file()).endsWith("// Later.\n");
                    undone++;
                }
            }
        }
        assertThat(undone).isGreaterThan(8);
    }

    @Test
    void anAgentComesBackInItsPlaceWithItsCommentsItsSecretsAndItsBeingTheDefault() throws IOException {
        given("{'default_agent': 'a', 'agents': {'a': {'command': 'a' /* Mine. */}, 'b': {'command': 'b'}}}");
        save("agents", "a", "{'env.KEY': {'value': 'hush'}}");
        String key = remove("agents", "a");
        assertThat(keychain()).isEmpty();
        save("agents", "b", "{'command': 'later'}");

        editor.undo(key);

        Settings settings = Settings.load(user.environment);
        assertThat(settings.agents().keySet()).containsExactly("a", "b");
        assertThat(requireNonNull(settings.agents().get("a")).env(user.secrets)).isEqualTo(Map.of("KEY", "hush"));
        assertThat(file())
                .contains("/* Mine. */", "'later'", "'default_agent': 'a'")
                .doesNotContain("hush");
        assertThatThrownBy(() -> editor.undo(key)).hasMessageContaining("no longer");
    }

    @Test
    void anUndoOverwritesNothingAndCanBeTriedAgain() throws IOException {
        given("{'default_agent': 'a', 'agents': {'a': {'command': 'old'}}}");
        save("agents", "a", "{'env.KEY': {'value': 'hush'}}");
        String key = remove("agents", "a");
        given("{'default_agent': 'claude', 'agents': {'a': {'command': 'new'}}}");

        assertThatThrownBy(() -> editor.undo(key)).hasMessageContaining("another a");
        assertThat(keychain()).isEmpty();

        save("agents", "a", "{'$name': 'b'}");
        editor.undo(key);
        assertThat(file()).contains("'default_agent': 'claude'", "'b': {'command': 'new'}", "'a': {'command': 'old'");
        assertThat(keychain()).containsExactly("hush");
    }

    @Test
    void aVariableGoesBackToItsOwnEntryWhereverThatStandsNowAndTheRestOfItsEditStays() throws IOException {
        given("""
                {'mcp_servers': [{'name': 'a', 'command': 'a', 'env': {}}, {'name': 'b', 'command': 'b'}],
                 'hooks': {'turn_ended': [{'command': 'one', 'env': {}}, {'command': 'two', 'env': {'V': '${env:V}'}}]}}""");
        save("servers", "b", "{'env.KEY': {'value': 'hush'}}");
        String ofServer = undoKey("servers", "b", "{'env.KEY': null, 'command': 'later'}");
        String ofHook = undoKey("hooks", "turn_ended: two", "{'env.V': null}");
        remove("servers", "a");
        remove("hooks", "turn_ended: two");

        editor.undo(ofServer);

        assertThat(file()).containsPattern("'name': 'b', 'command': 'later', 'env': \\{\\s*'KEY'");
        assertThat(keychain()).containsExactly("hush");
        assertThatThrownBy(() -> editor.undo(ofHook)).hasMessageContaining("nothing was put back");
    }

    @Test
    void rulesAndFoldersComeBackInAnyOrderAndNeverTwice() throws IOException {
        given("{'permissions': {'deny': [{'command': 'a'}, {'command': 'b'}]}, 'additional_directories': ['x', 'y']}");
        String rule = "{'permissions.rules': {'%s': [{'effect': 'deny', 'command': '%s'}]}}";
        String first = undoKey("general", "", rule.formatted("remove", "a"));
        String second = undoKey("general", "", rule.formatted("remove", "b"));
        String folder = undoKey("general", "", "{'additional_directories': {'remove': ['x']}}");
        save("general", "", rule.formatted("add", "b"));

        List.of(first, second, folder).forEach(editor::undo);

        assertThat(content().at("permissions", "deny").items())
                .extracting(each -> each.get("command").string())
                .containsExactly("a", "b");
        assertThat(content().get("additional_directories")).isEqualTo(json("['x', 'y']"));
    }

    @Test
    void aLoneHookJoinsTheOneThatTookItsPlace() throws IOException {
        given("{'hooks': {'turn_ended': {'command': 'old'}}}");
        String key = remove("hooks", "turn_ended: old");
        given("{'hooks': {'turn_ended': {'command': 'new'}}}");

        editor.undo(key);

        assertThat(content().at("hooks", "turn_ended")).isEqualTo(json("[{'command': 'new'}, {'command': 'old'}]"));
    }
}
