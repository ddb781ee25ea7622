package dev.reins.store.secrets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.reins.store.input.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    /** Like the real program, it takes commands on stdin after -i, and ends with 44 for a missing item. */
    private static final String SECURITY = """
            #!/bin/sh
            here=$(dirname "$0")/..
            echo "$*" >>"$here/calls"
            [ "$1" != -i ] || { read -r line; eval "set -- $line"; }
            case $1 in
              add-generic-password) echo "$8" >"$here/keychain/$6" ;;
              find-generic-password) cat "$here/keychain/$5" || exit 44 ;;
              delete-generic-password) rm "$here/keychain/$5" || exit 44 ;;
            esac
            """;

    private SecretsFixture home;

    @BeforeEach
    void createHome(@TempDir Path folder) throws IOException {
        home = new SecretsFixture(folder);
        home.program("security", SECURITY);
    }

    private Secrets on(String system) {
        return system.equals("linux")
                ? home.secrets
                : new Secrets(home.environment, new MacKeychain(home.env, Duration.ofSeconds(30)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"linux", "mac"})
    void aValueComesBackExactlyAndNeverStandsInArguments(String system) throws IOException {
        Secrets secrets = on(system);
        String value = " hunter2 \"é\" \\ $(x)\nline two\n";
        assertThat(secrets.find("my key")).isNull();

        secrets.set("my key", "older");
        secrets.set("my key", value);

        assertThat(secrets.find("my key")).isEqualTo(value);
        assertThat(secrets.masker().text(value)).doesNotContain("hunter2");
        assertThat(home.calls()).isNotEmpty().noneMatch(call -> call.contains("hunter2") || call.contains("base64"));
        assertThat(secrets.remove("my key")).isTrue();
        assertThat(secrets.remove("my key")).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"linux", "mac"})
    void whatAKeychainWouldMangleIsRefusedBeforeItIsAsked(String system) throws IOException {
        Secrets secrets = on(system);

        assertThatThrownBy(() -> secrets.set("k", "x".repeat(8192))).hasMessageContaining("over the keychain's limit");
        assertThatThrownBy(() -> secrets.set("k", "")).hasMessageContaining("is empty");
        for (String name : List.of("", "--help", "a\"b", "a\nb", "a}", "K=hunter2")) {
            assertThatThrownBy(() -> secrets.set(name, "v"))
                    .hasMessageContaining("cannot be the name")
                    .hasMessageNotContaining("hunter2");
        }
        assertThat(home.calls()).isEmpty();
    }

    @Test
    void aWorkingKeychainHasNoFaultAndIsLeftAsItWas() {
        assertThat(home.secrets.keychainFault()).isNull();
        assertThat(home.folder.resolve("keychain")).isEmptyDirectory();
    }

    @Test
    void aFailingKeychainIsNotTakenForAnEmptyOne() throws IOException {
        home.program("secret-tool", "#!/bin/sh\necho 'secret-tool: No bus' >&2\nexit 1\n");

        assertThatThrownBy(() -> home.secrets.find("k")).isInstanceOf(UsageException.class);
        assertThat(home.secrets.keychainFault()).contains("says \"No bus\"", "Start and unlock");
    }

    @Test
    void aLockedSecretIsNotReportedAsMissing() throws IOException {
        home.program("secret-tool", "#!/bin/sh\n[ \"$1\" = search ] && echo '[/1]'\n");

        assertThatThrownBy(() -> home.secrets.remove("k")).hasMessageContaining("the keychain is locked");
    }

    @Test
    void aKeychainThatDropsTheValueIsFoundOut() throws IOException {
        home.program("secret-tool", "#!/bin/sh\n[ \"$1\" = store ]\n");

        assertThatThrownBy(() -> home.secrets.set("k", "v")).hasMessageContaining("did not keep");
    }

    @Test
    void aSilentKeychainIsGivenUpOnAndStopped() throws IOException {
        home.program("secret-tool", "#!/bin/sh\nexec tail -f /dev/null\n");
        Secrets secrets = new Secrets(home.environment, new SecretService(home.env, Duration.ofMillis(50)));

        assertThat(secrets.keychainFault()).contains("gave no answer");
        await().atMost(Duration.ofSeconds(30))
                .until(() -> ProcessHandle.current()
                        .children()
                        .noneMatch(child -> child.info().command().orElse("").endsWith("/tail")));
    }

    @Test
    void theProgramDoesNotInheritTheHubsToken() throws IOException {
        home.program("secret-tool", "#!/bin/sh\nprintf %s \"${REINS_TOKEN-unset}\"\n");
        home.env.put("REINS_TOKEN", "hub");

        assertThat(home.secrets.find("k")).isEqualTo("unset");
    }
}
