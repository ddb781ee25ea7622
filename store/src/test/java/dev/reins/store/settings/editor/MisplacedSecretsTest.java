package dev.reins.store.settings.editor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A secret is saved on the entry and in the field that it was meant for, or not at all. */
class MisplacedSecretsTest extends SettingsForms {
    private static final String SECRET = "{'env.KEY': {'value': 'hush'}}";

    private void givenHooks(String... scripts) throws IOException {
        List<String> hooks = List.of(scripts).stream()
                .map(script -> "{'command': 'sh', 'args': ['" + script + "']}")
                .toList();
        given("{'hooks': {'turn_ended': " + hooks + "}}");
    }

    @Test
    void anEditFindsItsHookAfterOthersWereRemovedAddedOrMoved() throws IOException {
        for (String now : List.of("two three", "new one two three", "three one two", "two")) {
            givenHooks("one", "two", "three");
            Json edit = request("hooks", "turn_ended: sh (2)", SECRET);
            givenHooks(now.split(" "));

            editor.save(edit);

            assertThat(file()).containsOnlyOnce("'env'").contains("['two'], 'env'");
        }
    }

    @Test
    void aHookThatIsGoneChangedOrNoLongerToldFromItsCopiesIsNeitherEditedNorRemoved() throws IOException {
        for (List<String> change : List.of(
                List.of("one two three", "one three"),
                List.of("one two", "one other"),
                List.of("two two two", "two two"))) {
            givenHooks(change.getFirst().split(" "));
            Json edit = request("hooks", "turn_ended: sh (2)", SECRET);
            givenHooks(change.getLast().split(" "));

            assertThat(refused(edit)).hasMessageContaining("changed or removed meanwhile");
            assertThat(refused(edit.with("remove", true))).hasMessageContaining("changed or removed meanwhile");
            assertThat(keychain()).isEmpty();
        }
    }

    @Test
    void ofMaskedValuesThatLookAlikeNoneStandsInForAnother() throws IOException {
        given("""
                {'agents': {'a': {'command': 'a', 'args': ['--token', 'hush-hush-1', '--token', 'hush-hush-2']},
                            'r': {'url': 'ws://localhost:1/acp?key=hush-1&key=hush-2'}}}""");

        assertThat(refused(request("agents", "a", "{'args': ['--token', '***']}")))
                .hasMessageContaining("More than one");
        assertThat(refused(request("agents", "r", "{'url': 'ws://localhost:1/acp?key=***'}")))
                .hasMessageContaining("More than one");

        save("agents", "a", "{'args': ['--token', '***', '-v', '--token', '***']}");
        assertThat(file()).contains("['--token', 'hush-hush-1', '-v', '--token', 'hush-hush-2']");
    }

    @Test
    void aTokenIsNoNameOfAVariable() throws IOException {
        given("{'agents': {'a': {'command': 'a'}}}");
        for (String token : List.of(
                "ghp_16C7e42F292c6912E7710c838347Ae178B4a",
                "sk-ant-api03-abcdef",
                "sk_live_abcdefghij",
                "hf_abcDEFghiJKL",
                "AKIAIOSFODNN7EXAMPLE",
                "JBSWY3DPEHPK3PXP",
                "deadbeefcafe",
                "hunter2")) {
            for (String typed : List.of(token, "$" + token, "Bearer " + token, "Bearer ${env:" + token + "}")) {
                FormFieldException refusal =
                        refused(request("agents", "a", "{'env.KEY': {'source': 'env', 'value': '" + typed + "'}}"));
                assertThat(refusal.field()).isEqualTo("env.KEY");
                assertThat(refusal.getMessage()).contains("secret itself").doesNotContain(token);
            }
        }
        assertThat(refused(
                        request("agents", "a", "{'env.ghp_16C7e42F292c6912E7710c838347Ae178B4a': {'value': 'KEY'}}")))
                .hasMessageContaining("secret itself");
    }

    @Test
    void aUsualNameNeedNotBeSetYetAndOneThatIsSetMayBeUnusual() throws IOException {
        given("{'agents': {'a': {'command': 'a'}}}");
        user.env.put("myToken", "x");
        for (String name : List.of(
                "GITHUB_PERSONAL_ACCESS_TOKEN", "OAUTH2_CLIENT_ID", "K8S_TOKEN", "OPENWEATHERMAP_KEY_2", "myToken")) {
            save("agents", "a", "{'env.KEY': {'source': 'env', 'value': '" + name + "'}}");
            assertThat(file()).contains("${env:" + name + "}");
        }
    }

    @Test
    void aTokenThatTheFileHasAsANameIsNotShown() throws IOException {
        given("{'agents': {'a': {'command': 'a', 'env': {'KEY': '${env:ghp_16C7e42F292c6912E7710c838347Ae178B4a}'}}}}");

        assertThat(editor.view().toString() + editor.credentials())
                .contains("agents.a.env.KEY")
                .doesNotContain("ghp_");
    }
}
