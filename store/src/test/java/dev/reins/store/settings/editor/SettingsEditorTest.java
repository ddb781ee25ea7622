package dev.reins.store.settings.editor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.Rule;
import dev.reins.client.json.Json;
import dev.reins.client.model.McpServer;
import dev.reins.store.jsonc.JsoncDocument;
import dev.reins.store.settings.AgentSettings;
import dev.reins.store.settings.PermissionSettings;
import dev.reins.store.settings.ReviewerSettings;
import dev.reins.store.settings.SavedRule;
import dev.reins.store.settings.Settings;
import dev.reins.store.settings.SettingsFile;
import dev.reins.store.settings.SnapshotSettings;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class SettingsEditorTest extends SettingsForms {
    @Test
    void hooksOutliveAnEditOfSomethingElse() throws IOException {
        String hooks = "'hooks': {'turn_ended': [{'command': 'chime', 'env': {'TONE': 'low'}}]}";
        given("{" + hooks + ", 'agents': {'work': {'command': 'a'}}}");

        save("agents", "work", "{'command': 'b'}");

        assertThat(file()).contains(hooks, "'command': 'b'");
    }

    @Test
    void aSecondHookMakesAListAndKeepsTheFirstAsItIsWritten() throws IOException {
        String first = "{'command': 'chime' /* Quiet. */}";
        given("{'hooks': {'turnEnded': " + first + "}}");

        save("hooks", null, "{'event': 'turn_ended', 'command': 'chime', 'env.KEY': {'value': 'hush'}}");
        save("hooks", "turn_ended: chime (2)", "{'command': 'post', 'timeout_ms': '500'}");

        assertThat(file()).contains("'turnEnded': [" + first).doesNotContain("hush");
        assertThat(keychain()).containsExactly("hush");
        Json post = entry("hooks", "turn_ended: post");
        assertThat(post.at("values", "timeout_ms").string()).isEqualTo("500");
        assertThat(refused(request("hooks", null, "{'event': 'needs_user'}")).field())
                .isEqualTo("command");
        assertThat(refused(request("hooks", "turn_ended: post", "{'timeout_ms': '0'}"))
                        .field())
                .isEqualTo("timeout_ms");

        editor.save(request("hooks", "turn_ended: post", "{}").with("remove", true));

        assertThat(file()).contains(first).doesNotContain("post");
        assertThat(keychain()).isEmpty();
    }

    @Test
    void aTerminalProfileOfOnesOwnStaysUntilAnotherIsChosen() throws IOException {
        String own = "'terminal': {'prompt': '> $', 'quiet_ms': 300}";
        given("{'agents': {'work': {'command': 'a', " + own + "}}}");

        save("agents", "work", "{'command': 'b'}");
        assertThat(file()).contains(own);
        assertThat(refused(request("agents", "work", "{'terminal': 'vi'}")).field())
                .isEqualTo("terminal");
        save("agents", "work", "{'terminal': 'aider'}");
        assertThat(file()).contains("'terminal': 'aider'");
        save("agents", "work", "{'type': 'url', 'url': 'ws://127.0.0.1:1/acp'}");
        assertThat(file()).doesNotContain("terminal");
    }

    @Test
    void anEditKeepsCommentsLayoutUnknownKeysAndAnotherClientsSpelling() throws IOException {
        given("\uFEFF" + """
                {
                	// Mine.
                	'theme': 'dark',
                	'agent_servers': {
                		'Codex': { 'type': 'custom', 'command': 'npx', 'workingDirectory': '/a', 'x': 1 },
                		'Pi': {
                			'command': 'pi', // The fork.
                			'args': [
                				'--acp', // Needed.
                				'--old'
                			],
                			'defaultModel': 'small'
                		}
                	},
                	'clientProviders': { 'fs': { 'readTextFile': true } }
                }
                """.replace("\n", "\r\n"));

        save("agents", "Codex", "{'cwd': '/b', 'args': ['-y', 'codex-acp']}");
        save("agents", "Pi", "{'args': ['-v', '--acp', '--old'], 'default_model': null}");
        save("general", "", "{'default_agent': 'Pi', 'serve.read_files': false, 'serve.write_files': false}");

        assertThat(file()).isEqualTo("\uFEFF" + """
                {
                	// Mine.
                	'theme': 'dark',
                	'agent_servers': {
                		'Codex': { 'type': 'custom', 'command': 'npx', 'workingDirectory': '/b', 'x': 1, 'args': ['-y', 'codex-acp'] },
                		'Pi': {
                			'command': 'pi', // The fork.
                			'args': [
                				'-v',
                				'--acp', // Needed.
                				'--old'
                			]
                		}
                	},
                	'clientProviders': { 'fs': { 'readTextFile': false, 'write_text_file': false } },
                	'default_agent_server': 'Pi'
                }
                """.replace("\n", "\r\n"));
    }

    @Test
    void shorthandsAndSettingsThatStandTwiceAreEditedWhole() throws IOException {
        String permissions = "{'review_agent': false, 'trust_rules': [{'tool_name': 'grep', 'decision': 'allow'}]}";
        given("{'snapshots': true, 'permissions': " + permissions + ", 'client_providers': {'permissions': "
                + permissions + "}}");
        assertThat(entry("general", "").at("values", "snapshots.mode").string()).isEqualTo("always");

        save("general", "", """
                {'snapshots.max_file_mb': '5', 'permissions.review_agent.model': 'm', 'permissions.mode': 'reads',
                 'permissions.rules': {'remove': [{'effect': 'allow', 'tool': 'grep'}], 'add': [{'effect': 'deny', 'command': 'rm'}]}}""");

        Settings settings = Settings.load(user.environment);
        assertThat(settings.snapshots())
                .isEqualTo(new SnapshotSettings(SnapshotSettings.SnapshotMode.ALWAYS, 5 << 20, 64 << 20));
        assertThat(settings.permissions())
                .isEqualTo(new PermissionSettings(
                        "reads",
                        new ReviewerSettings(false, null, null, null, "m", null),
                        List.of(SavedRule.everywhere(Rule.command(Rule.Effect.DENY, "rm")))));
    }

    @Test
    void aSettingIsWrittenWhereAnotherClientKeepsItAndANewEntryGoesUnderOurKey() throws IOException {
        given("""
                {'agent_servers': {'a': {'command': 'a', 'permissions': {'approvalAgent': {'model': 'x'}}}}, 'agents': {},
                 'mcp': {'servers': {'z': {'command': {'path': 'z'}}}}}""");

        save("agents", "a", "{'review_agent.model': 'y', 'review_agent.timeout_ms': '5'}");
        save("servers", "z", "{'command': 'zed', 'args': ['-q']}");
        save("agents", null, "{'$name': 'b', 'type': 'command', 'command': 'b'}");

        assertThat(json(file())).isEqualTo(json("""
                {'agent_servers': {'a': {'command': 'a', 'permissions': {'approvalAgent': {'model': 'y', 'timeout_ms': 5}}}},
                 'agents': {'b': {'command': 'b'}}, 'mcp': {'servers': {'z': {'command': {'path': 'zed', 'args': ['-q']}}}}}"""));
    }

    @Test
    void aRuleKeepsItsProjectAndIsToldFromTheSameRuleOfAnother() throws IOException {
        given("""
                {'permissions': {'deny': ['Bash(rm:*)'],
                  'allow': [{'command': 'ls', 'project': '/a'}, {'command': 'ls', 'project': '/b'}, {'command': 'ls'}]}}""");

        editor.save(request("general", "", """
                {'permissions.rules': {
                  'remove': [{'effect': 'allow', 'command': 'ls', 'project': '/a'}, {'effect': 'deny', 'command': 'rm:*'}],
                  'add': [{'effect': 'allow', 'command': 'Bash(ls:*)', 'project': '/a'}]}}"""));

        assertThat(Settings.load(user.environment).permissions().rules())
                .map(SavedRule::toString)
                .containsExactly("allow command \"ls\" in /b", "allow command \"ls\"", "allow command \"ls:*\" in /a");
        assertThat(editor.view().toString()).contains("\"project\":\"/b\"");
    }

    @Test
    void everyFieldOfEachClientsFileCanBeSavedAsItIsShown() throws IOException {
        for (String sample : List.of("own", "zed", "desktop", "desktop-camel", "session-block")) {
            try (var in =
                    requireNonNull(getClass().getResourceAsStream("/dev/reins/store/settings/" + sample + ".json"))) {
                Files.write(user.file, in.readAllBytes());
            }
            Json before = editor.view();
            assertThat(before.get("mistake").string()).isNull();
            for (SettingsForm form : SettingsForm.values()) {
                Json entries = before.get(form.id());
                for (Json entry : form == SettingsForm.GENERAL ? List.of(entries) : entries.items()) {
                    Json changes = entry.get("values").with("type", null);
                    editor.save(
                            request(form.id(), entry.get("name").string(), "{}").with("changes", changes));
                    Json after = entry(form.id(), entry.get("name").string("")).get("values");
                    assertThat(after.with("env", null).with("headers", null))
                            .isEqualTo(entry.get("values").with("env", null).with("headers", null));
                }
            }
        }
    }

    @Test
    void aMistakeIsShownAtItsField() throws IOException {
        given("{'agents': {'a': {'command': 'a'}}}");
        Map<Json, String> fields = Map.of(
                request("general", "", "{'storage.retention_days': '0'}"), "storage.retention_days",
                request("general", "", "{'storage.max_size_gb': '1,5'}"), "storage.max_size_gb",
                request("general", "", "{'permissions.rules': {'add': [{'effect': 'allow', 'command': 'git * x'}]}}"),
                        "permissions.rules",
                request("agents", "a", "{'command': ''}"), "command",
                request("agents", "a", "{'type': 'url', 'url': 'ftp://x'}"), "url",
                request("agents", "a", "{'env.A B': {'value': 'c'}}"), "env.A B",
                request("agents", null, "{'$name': 'a', 'type': 'command', 'command': 'b'}"), "$name",
                request("agents", null, "{'$name': 'nobody', 'type': 'catalogue'}"), "$name",
                request(
                                "servers",
                                null,
                                "{'$name': 's', 'type': 'http', 'url': 'nowhere', 'headers.A': {'value': 'b'}}"),
                        "url",
                request("templates", null, "{'$name': 't', 'mcp_servers': ['none']}"), "mcp_servers");
        for (Map.Entry<Json, String> each : fields.entrySet()) {
            assertThat(refused(each.getKey()).field()).isEqualTo(each.getValue());
        }
        assertThat(user.calls()).isEmpty();
    }

    @Test
    void editsOfDifferentFieldsAddUpAndTheSecondOfOneFieldIsRefused() throws IOException {
        given("{'agents': {'a': {'command': 'a'}}}");
        Json model = request("agents", "a", "{'default_model': 'big', 'env.ONE': {'value': 'first-value'}}");
        Json variable = request("agents", "a", "{'env.TWO': {'value': 'second-value'}}");
        Json sameVariable = request("agents", "a", "{'env.ONE': {'value': 'third-value'}}");
        Json command = request("agents", "a", "{'command': 'mine'}");
        Json removal = request("agents", "a", "{}").with("remove", true);

        given("{'agents': {'a': {'command': 'from-an-editor'}}}");
        editor.save(model);
        editor.save(variable);

        for (Json late : List.of(sameVariable, command, removal)) {
            assertThat(refused(late).isConflict()).isTrue();
        }
        AgentSettings agent =
                requireNonNull(Settings.load(user.environment).agents().get("a"));
        assertThat(agent.argv()).containsExactly("from-an-editor");
        assertThat(agent.env(user.secrets)).isEqualTo(Map.of("ONE", "first-value", "TWO", "second-value"));
    }

    @Test
    void secretsGoToTheKeychainAndStayInNeitherTheViewNorTheFileNorItsBackup() throws IOException {
        given("""
                // Mine.
                {'mcp_servers': [{'name': 's', 'url': 'https://me:hush-1@example.com/@org/mcp?k=hush-2&role=x',
                  'headers': [{'name': 'Old', 'value': 'hush-3'}, {'name': 'Open', 'value': 'plain'}]}]}""");
        save("servers", "s", "{'enabled': false}");
        assertThat(editor.view().toString())
                .doesNotContain("hush")
                .contains("https://***@example.com/@org/mcp?k=***&role=x");
        assertThat(keychain()).isEmpty();

        save("servers", "s", """
                {'enabled': true, 'url': 'https://***@example.org/?k=***&n=hush-4',
                 'headers.New': {'value': 'hush-${5}'}, 'headers.Open': {'source': 'file'}}""");

        assertThat(editor.view() + file() + Files.readString(SettingsFile.backup(user.environment)) + user.calls())
                .doesNotContain("hush");
        assertThat(file()).contains("'plain'");
        assertThat(Settings.load(user.environment).mcpServers().getFirst().resolve(user.secrets))
                .isEqualTo(new McpServer.Http(
                        "s",
                        URI.create("https://me:hush-1@example.org/?k=hush-2&n=hush-4"),
                        Map.of("Old", "hush-3", "Open", "plain", "New", "hush-${5}")));
    }

    @Test
    void aSecretThatAnEditMadeGoesWithItsFieldAndOneOfTheUsersStays() throws IOException {
        user.secrets.set("shared", "users-own");
        given("{'agents': {'a': {'command': 'a', 'env_refs': {'KEY': 'shared'}}}}");

        save("agents", "a", "{'env.KEY': {'value': 'earlier'}}");
        save("agents", "a", "{'env.KEY': {'value': 'later'}}");
        assertThat(keychain()).containsExactlyInAnyOrder("users-own", "later");
        assertThat(file()).contains("'env_refs': {'KEY': 'a/KEY.app-");

        editor.save(request("agents", "a", "{}").with("remove", true));
        assertThat(keychain()).containsExactly("users-own");
    }

    @Test
    void aRemoteAgentsTokenGoesToTheKeychainAndItsRoomDoesNot() throws IOException {
        save("agents", null, "{'$name': 'lab', 'type': 'url', 'url': 'ws://localhost:1/acp?room=a&token=hush'}");

        AgentSettings.RemoteAddress remote = requireNonNull(
                requireNonNull(Settings.load(user.environment).agents().get("lab"))
                        .remote());
        assertThat(file()).contains("room=a&token=${secret:").doesNotContain("hush");
        assertThat(remote.address().resolve(user.secrets)).isEqualTo("ws://localhost:1/acp?room=a&token=hush");
    }

    @Test
    void aMaskedArgumentKeepsItsValue() throws IOException {
        given("{'agents': {'a': {'command': 'a', 'args': ['--token', 'hush-hush-1', '--password', 'hush-hush-2']}}}");
        assertThat(editor.view().toString()).doesNotContain("hush");

        save("agents", "a", "{'args': ['-v', '--password', '***']}");

        assertThat(file()).contains("['-v', '--password', 'hush-hush-2']");
        assertThat(refused(request("agents", "a", "{'args': ['--other', '***']}"))
                        .field())
                .isEqualTo("args");
    }

    @Test
    void withoutAKeychainNoPlaintextIsWrittenUnasked() throws IOException {
        Files.delete(user.folder.resolve("bin/secret-tool"));
        user.env.put("PATH", "");
        given("{'agents': {'a': {'command': 'a', 'env': {'OLD': 'was-here'}}}}");
        assertThat(editor.credentials().get("fault").string()).contains("keychain cannot be used");

        assertThat(refused(request("agents", "a", "{'env.NEW': {'value': 'hush'}}")))
                .hasMessageContaining("${env:NAME}")
                .extracting(FormFieldException::field)
                .isEqualTo("env.NEW");
        assertThat(refused(request("agents", "a", "{'type': 'url', 'url': 'ws://localhost/acp?token=hush'}"))
                        .field())
                .isEqualTo("url");

        assertThat(save("agents", "a", "{'env.NEW': {'source': 'env', 'value': 'MY_KEY'}}"))
                .contains("still are");
        assertThat(file()).contains("{'OLD': 'was-here', 'NEW': '${env:MY_KEY}'}");
    }

    @Test
    void aMissingSecretIsNamedByItsFieldAndCanBeEnteredAgainOnce() throws IOException {
        given("{'agents': {'a': {'command': 'a', 'env': {'KEY': '${secret:lost}', 'V': '${env:UNSET}'}}}}");
        assertThat(editor.credentials().get("missing"))
                .isEqualTo(
                        json(
                                "[{'key': 'agents.a.env.KEY', 'secret': 'lost'}, {'key': 'agents.a.env.V', 'variable': 'UNSET'}]"));

        editor.restore("lost", "again");

        assertThatThrownBy(() -> editor.restore("lost", "other")).hasMessageContaining("no longer missing");
        assertThatThrownBy(() -> editor.restore("unrelated", "other")).hasMessageContaining("no longer missing");
        assertThat(keychain()).containsExactly("again");
    }

    @Test
    void namesFollowARenameAndAnEntryInUseStays() throws IOException {
        given("""
                {'default_agent': 'a', 'agents': {'a': {'command': 'a'}}, 'mcpServers': {'s': {'command': 's'}},
                 'templates': {'t': {'agent': 'a', 'mcp_servers': ['s']}}, 'default_template': 't'}""");

        save("agents", "a", "{'$name': 'b'}");
        save("servers", "s", "{'$name': 'notes'}");

        assertThat(file()).isEqualTo("""
                {'default_agent': 'b', 'agents': {'b': {'command': 'a'}}, 'mcpServers': {'notes': {'command': 's'}},
                 'templates': {'t': {'agent': 'b', 'mcp_servers': ['notes']}}, 'default_template': 't'}""");
        assertThat(refused(request("servers", "notes", "{}").with("remove", true)))
                .hasMessageContaining("template t uses");
        editor.save(request("templates", "t", "{}").with("remove", true));
        editor.save(request("agents", "b", "{}").with("remove", true));
        assertThat(file()).doesNotContain("default_");
    }

    @Test
    void aMissingFileIsMadeAndABrokenOneIsLeftAlone() throws IOException {
        assertThat(editor.view().get("exists").isTrue()).isFalse();
        save("servers", null, "{'$name': 's', 'type': 'stdio', 'command': 'notes', 'args': ['-r']}");
        assertThat(file()).contains("$schema", "    { 'name': 's', 'command': 'notes', 'args': ['-r'] }\n");
        Json late = request("general", "", "{'default_agent': 'claude'}");

        given("{\n'a': hush}");

        assertThat(editor.view().get("mistake").string())
                .startsWith("Line 2: Not valid JSON")
                .doesNotContain("hush");
        assertThatThrownBy(() -> editor.save(late)).hasMessageContaining("Not valid JSON");
        assertThat(file()).isEqualTo("{\n'a': hush}");
    }

    @Test
    void removingAnyMemberOfAnyLayoutLeavesTheOthersAndEveryComment() throws IOException {
        Random random = new Random(7);
        List<String> gaps = List.of("", " ", "\n", "\r\n  ", " /* ,é */ ", " // ,é\n");
        Supplier<String> gap = () -> gaps.get(random.nextInt(gaps.size()));
        for (int round = 0; round < 300; round++) {
            int size = 1 + random.nextInt(3);
            StringJoiner members = new StringJoiner(",", "{", (random.nextBoolean() ? "," : "") + gap.get() + "}");
            for (int key = 0; key < size; key++) {
                members.add(gap.get() + "'k" + key + "': "
                        + List.of("1", "'a'", "[true]", "null").get(random.nextInt(4)) + gap.get());
            }
            given(members.toString());
            JsoncDocument old = JsoncDocument.read(user.file);
            String key = "k" + random.nextInt(size);

            JsoncDocument edited = old.remove(List.of(key));

            assertThat(edited.top().json())
                    .as(file())
                    .isEqualTo(old.top().json().with(key, null));
            assertThat(new String(edited.bytes(), UTF_8).replaceAll("[^é]", ""))
                    .isEqualTo(file().replaceAll("[^é]", ""));
        }
    }
}
