package dev.reins.store.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.system.Subprocess.ProcessResult;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The freedesktop Secret Service, through libsecret's {@code secret-tool}. */
final class SecretService implements Keychain {
    /** The program cuts a longer value short, and still reports success. */
    private static final int LONGEST = 8191;

    private final KeychainProgram program;

    SecretService(Map<String, String> env, Duration limit) {
        String install = "Install libsecret-tools (Debian, Ubuntu) or libsecret (Fedora, Arch).";
        String repair = "Start and unlock a Secret Service, such as GNOME Keyring, KWallet or KeePassXC.";
        program = new KeychainProgram("secret-tool", env, limit, install, repair);
    }

    @Override
    public @Nullable String find(String name) {
        ProcessResult reply = program.run("", "lookup", "service", SERVICE, "account", name);
        if (found(reply)) {
            return reply.text();
        }
        // A lookup in a keychain that stays locked ends like one that finds nothing, but a search still lists the item.
        ProcessResult listed = program.run("", "search", "service", SERVICE, "account", name);
        if (!listed.text().isBlank()) {
            throw program.failure("cannot read the secret, because the keychain is locked");
        }
        return null;
    }

    @Override
    public void set(String name, String value) {
        if (value.getBytes(UTF_8).length > LONGEST) {
            throw Secrets.tooLong(name, LONGEST);
        }
        ProcessResult reply =
                program.run(value, "store", "--label=Reins: " + name, "service", SERVICE, "account", name);
        if (reply.status() != 0) {
            throw program.failure(reply);
        }
    }

    @Override
    public void remove(String name) {
        found(program.run("", "clear", "service", SERVICE, "account", name));
    }

    /** A missing item and a failure share status 1, and only a failure says anything. */
    private boolean found(ProcessResult reply) {
        if (reply.status() != 0 && (reply.status() != 1 || !reply.errors().isBlank())) {
            throw program.failure(reply);
        }
        return reply.status() == 0;
    }
}
