package dev.reins.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code reins config} and {@code reins secret}. The keychain is a shell script on the PATH. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "On macOS it would write to the real keychain")
class SetupTest {
    private static final String SECRET_TOOL = """
            #!/bin/sh
            for name; do :; done
            item=kept-$(printf %s "$name" | tr / _)
            case $1 in
              store) cat >"$item" ;;
              lookup) cat "$item" 2>/dev/null ;;
              clear) rm "$item" ;;
            esac
            """;

    private Reins reins;
    private Path settings;

    @BeforeEach
    void createHome(@TempDir Path folder) throws IOException {
        reins = new Reins(folder);
        settings = Files.createDirectories(folder.resolve("home")).resolve("config.json");
        Path bin = Files.createDirectories(folder.resolve("bin"));
        Files.setPosixFilePermissions(
                Files.writeString(bin.resolve("secret-tool"), SECRET_TOOL),
                PosixFilePermissions.fromString("rwx------"));
        reins.env.put("PATH", bin + ":/usr/bin:/bin");
    }

    @Test
    void theExampleLoadsWithoutAWarningAndPointsAtTheSchema() throws Exception {
        Reins.Result first = reins.run("config");
        assertThat(first.out()).contains(settings + " (not created yet)");
        assertThat(settings).doesNotExist();
        Files.writeString(settings, first.out().substring(first.out().indexOf("\n{")));

        Reins.Result second = reins.run("config", "--json");

        assertThat(second.err()).doesNotContain("warning");
        assertThat(second.json().get("exists").isTrue()).isTrue();
        assertThat(Path.of(URI.create(second.json().at("example", "$schema").string())))
                .isEqualTo(Path.of(second.json().get("schema").string()))
                .isNotEmptyFile();
    }

    @Test
    void aBrokenFileIsStillFoundAndItsMistakeNamed() throws Exception {
        Files.writeString(settings, "{\n\"agents\": 1}");

        Reins.Result result = reins.run("config", "--json");

        assertThat(result.exit()).isZero();
        assertThat(result.json().get("config").string()).isEqualTo(settings.toString());
        assertThat(List.of(result.err(), result.json().get("error").string()))
                .allMatch(text -> text.contains(settings + ":2: agents must be an object"));
    }

    @Test
    void anEnvFileCanNameTheSettingsButDoesNotOverrideTheEnvironment() throws Exception {
        Files.writeString(reins.folder.resolve("work.env"), "REINS_CONFIG=/work.json\nREINS_HOME=/elsewhere\n");

        Json paths = reins.run("config", "--json", "--env-file", "work.env").json();

        assertThat(paths.get("config").string()).isEqualTo("/work.json");
        assertThat(paths.get("data").string())
                .isEqualTo(settings.resolveSibling("data").toString());
    }

    @Test
    void aPipedSecretLosesItsLineEndAndIsNeverShown() throws Exception {
        reins.stdin = "hunter2 \r\n".getBytes(UTF_8);

        Reins.Result set = reins.run("secret", "set", "KEY");

        assertThat(reins.read("kept-KEY")).isEqualTo("hunter2 ");
        assertThat(set.out() + set.err()).contains("${secret:KEY}").doesNotContain("hunter2");
        assertThat(reins.run("secret", "remove", "KEY").exit()).isZero();
        assertThat(reins.folder.resolve("kept-KEY")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"set KEY hunter2", "set KEY=hunter2", "hunter2", "set KEY --dry-run"})
    void aValueOnTheCommandLineOrAStrayFlagIsRefused(String words) throws Exception {
        reins.stdin = "piped".getBytes(UTF_8);

        Reins.Result result = reins.run((Object[]) ("secret " + words).split(" "));

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).doesNotContain("hunter2");
        assertThat(reins.folder.resolve("kept-KEY")).doesNotExist();
    }

    @Test
    void aDryRunNamesWhatAMigrationThenMoves() throws Exception {
        Files.writeString(settings, "{\"mcpServers\": {\"m\": {\"command\": \"m\", \"env\": {\"KEY\": \"hunter2\"}}}}");

        Reins.Result dry = reins.run("secret", "migrate", "--dry-run");
        assertThat(dry.out()).isEqualTo("mcpServers.m.env.KEY -> ${secret:m/KEY}\n");
        assertThat(settings).content().contains("hunter2");

        assertThat(reins.run("secret", "migrate", "--json").json())
                .isEqualTo(Json.array(Json.object("key", "mcpServers.m.env.KEY", "line", 1, "secret", "m/KEY")));
        assertThat(reins.read("kept-m_KEY")).isEqualTo("hunter2");
        assertThat(settings).content().doesNotContain("hunter2");
    }
}
