package dev.reins.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.reins.client.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoginTest {
    /** Stands in for the Secret Service: a file for each item, and a line in {@code keychain} for each call. */
    private static final String SECRET_TOOL = """
            #!/bin/sh
            PATH=/usr/bin:/bin
            cd "${0%/*}/.."
            echo "$*" >> keychain
            for account; do :; done
            item=item-$(echo "$account" | tr / -)
            case $1 in
              store) cat > "$item" ;;
              lookup) test -f "$item" && cat "$item" ;;
              clear) rm "$item" ;;
            esac
            """;

    @TempDir
    Path folder;

    private Reins reins;

    @BeforeEach
    void configure() throws IOException {
        reins = new Reins(folder);
        reins.env.put("PATH", Files.createDirectory(folder.resolve("bin")).toString());
        List<String> argv = Reins.java(SignInAgent.class);
        Json agent = Json.object("command", argv.getFirst(), "args", argv.subList(1, argv.size()));
        Files.writeString(
                Files.createDirectory(folder.resolve("home")).resolve("config.json"),
                Json.object("default_agent", "door", "agents", Json.object("door", agent))
                        .toString());
    }

    private void haveKeychain() throws IOException {
        assumeTrue(System.getProperty("os.name").equals("Linux"));
        Files.setPosixFilePermissions(
                Files.writeString(folder.resolve("bin/secret-tool"), SECRET_TOOL),
                PosixFilePermissions.fromString("rwx------"));
    }

    @Test
    void aManagedMethodShowsTheAgentsCodeAndItsWholeAddress() throws Exception {
        Reins.Result result = reins.run("login", "--offline", "--method", "web");
        assertThat(result.exit()).isZero();
        assertThat(result.err()).contains("ABCD-1234", "Signed in to door").doesNotContain("\033");
        assertThat(result.out()).isEqualTo(SignInAgent.ADDRESS + "\n");
    }

    @Test
    void aFormIsAskedAgainUntilItsAnswersFit() throws Exception {
        reins.stdin = "old\n42\ny\n".getBytes(UTF_8);
        assertThat(reins.run("login", "door", "--offline", "--method", "form").exit())
                .isZero();
        assertThat(reins.read("sign-in-log")).contains("\"age\":42,\"agree\":true");
    }

    @Test
    void aTerminalMethodRunsTheAgentsCommandAndItsStatusDecides() throws Exception {
        assertThat(reins.run("login", "--agent", "door", "--offline", "--method", "tty")
                        .exit())
                .isZero();
        assertThat(reins.read("sign-in-log")).isEqualTo("terminal set\n");
        reins.env.put("DOOR_EXIT", "9");
        Reins.Result failed = reins.run("login", "--offline", "--method", "tty");
        assertThat(failed.exit()).isEqualTo(1);
        assertThat(failed.err()).contains("exit status 9");
    }

    @Test
    void withNoTerminalOrAnUnknownMethodTheMethodsAreListedAndNoneIsStarted() throws Exception {
        Reins.Result unnamed = reins.run("login", "--offline");
        assertThat(unnamed.exit()).isEqualTo(2);
        assertThat(unnamed.err()).contains("--method web", "--method key");
        Reins.Result unknown = reins.run("login", "--offline", "--method", "nope");
        assertThat(unknown.exit()).isEqualTo(2);
        assertThat(unknown.err()).contains("web, form, tty, key");
        assertThat(reins.read("sign-in-log")).isEmpty();
    }

    @Test
    void anEnteredKeyIsInTheKeychainAloneUntilTheLogout() throws Exception {
        haveKeychain();
        reins.stdin = (SignInAgent.KEY + "\n").getBytes(UTF_8);
        Reins.Result login = reins.run("login", "--offline", "--method", "key");
        assertThat(login.exit()).isZero();
        assertThat(reins.read("item-login-door-DOOR_KEY")).isEqualTo(SignInAgent.KEY);
        assertThat(login.err() + reins.read("keychain") + reins.read("home/data/logins/door.json"))
                .contains("DOOR_KEY")
                .doesNotContain(SignInAgent.KEY);

        Reins.Result run = reins.run("run", "--offline", "--trace", "trace", "hi");
        assertThat(run.exit()).isZero();
        assertThat(reins.read("sign-in-log")).endsWith("session/new\nkey\nsession/new\nsession/prompt\n");
        assertThat(run.err() + reins.read("trace")).doesNotContain(SignInAgent.KEY);

        assertThat(reins.run("logout", "--offline").exit()).isZero();
        assertThat(reins.read("sign-in-log")).endsWith("logout\n");
        assertThat(folder.resolve("item-login-door-DOOR_KEY")).doesNotExist();
    }

    @Test
    void aRunStartsNoMethodThatNeedsAPersonAndCallsNoKeychainThatItDoesNotNeed() throws Exception {
        haveKeychain();
        assertThat(reins.run("run", "--offline", "hi").exit()).isEqualTo(3);
        assertThat(reins.read("sign-in-log")).isEqualTo("session/new\n");

        Files.writeString(
                Files.createDirectories(folder.resolve("home/data/logins")).resolve("door"), "DOOR_KEY");
        reins.env.put("DOOR_KEY", SignInAgent.KEY);
        assertThat(reins.run("run", "--offline", "hi").exit()).isZero();
        assertThat(reins.read("keychain")).isEmpty();
    }

    @Test
    void aKeyThatIsRefusedIsNeitherKeptNorShown() throws Exception {
        haveKeychain();
        reins.stdin = "wrong-key-0123456789\n".getBytes(UTF_8);
        Reins.Result result = reins.run("login", "--offline", "--method", "key");
        assertThat(result.exit()).isEqualTo(3);
        assertThat(result.err()).contains("Not with ***");
        assertThat(reins.read("keychain")).isEmpty();
    }

    @Test
    void withoutAKeychainTheVariablesToSetAreNamed() throws Exception {
        reins.stdin = (SignInAgent.KEY + "\n").getBytes(UTF_8);
        assertThat(reins.run("login", "--offline", "--method", "key").err())
                .contains("Set DOOR_KEY in the environment");
        assertThat(folder.resolve("home/data/logins")).doesNotExist();
    }

    @Test
    void anAgentThatCannotSignOutSaysSo() throws Exception {
        Reins.Result result = reins.run("logout", "--offline", TestAgent.SIGNED_OUT);
        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.err()).contains("does not support logout");
    }
}
