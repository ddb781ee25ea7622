package dev.reins.store.secrets;

import dev.reins.store.home.Folders;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.masking.Masker;
import dev.reins.store.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A user whose home, settings and keychain are in one folder. The keychain is a shell script on the PATH. */
public final class SecretsFixture {
    private static final String SECRET_TOOL = """
            #!/bin/sh
            here=$(dirname "$0")/..
            echo "$*" >>"$here/calls"
            for name; do :; done
            item=$here/keychain/$(printf %s "$name" | tr / _)
            case $1 in
              store)
                if [ -e "$item.refused" ]; then echo 'secret-tool: The collection is locked' >&2; exit 1; fi
                cat >"$item" ;;
              lookup) cat "$item" 2>/dev/null ;;
              clear) rm "$item" 2>/dev/null ;;
            esac
            """;

    public final Path folder;
    public final Path file;
    public final Map<String, String> env = new HashMap<>();
    public final List<String> warnings = Collections.synchronizedList(new ArrayList<>());
    public final ProcessEnvironment environment;
    public final Secrets secrets;

    public SecretsFixture(Path folder) throws IOException {
        this.folder = folder.toRealPath();
        Files.createDirectories(folder.resolve("keychain"));
        program("secret-tool", SECRET_TOOL);
        env.put("HOME", "/home/ada");
        env.put("PATH", folder.resolve("bin") + ":/usr/bin:/bin");
        Folders folders = Folders.of(Map.of("REINS_HOME", this.folder.toString()), folder);
        file = folders.settings();
        environment = new ProcessEnvironment(
                folders, env, Map.of(), null, List.of(), true, Clock.systemUTC(), new Masker(env), warnings::add);
        secrets = new Secrets(environment, new SecretService(env, Duration.ofSeconds(30)));
    }

    void program(String name, String script) throws IOException {
        Path program = Files.createDirectories(folder.resolve("bin")).resolve(name);
        Files.writeString(program, script);
        Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
    }

    /** The arguments of each call of the keychain's program. */
    public List<String> calls() throws IOException {
        return Files.exists(folder.resolve("calls")) ? Files.readAllLines(folder.resolve("calls")) : List.of();
    }

    /** Makes the keychain refuse to store one secret, until the returned file is deleted. */
    public Path refuse(String name) throws IOException {
        return Files.createFile(folder.resolve("keychain").resolve(name.replace('/', '_') + ".refused"));
    }

    public Settings load(String text) throws IOException {
        Files.writeString(file, text);
        return Settings.load(environment);
    }
}
