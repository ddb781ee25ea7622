package dev.reins.store.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The freedesktop Secret Service, through libsecret's {@code secret-tool}. */
final class SecretService implements Keychain {
    /** The program cuts a longer value short, and still reports success. */
    private static final int LONGEST = 8191;

    private final KeychainProgram program;

    SecretService(Map<String, String> env, Duration patience) {
        program = new KeychainProgram(
                "secret-tool",
                env,
                patience,
                "Install libsecret-tools (Debian, Ubuntu) or libsecret (Fedora, Arch).",
                "Start and unlock a Secret Service, such as GNOME Keyring, KWallet or KeePassXC.");
    }

    @Override
    public @Nullable String find(String name) {
        KeychainProgram.Reply reply = program.run("", "lookup", "service", SERVICE, "account", name);
        if (found(reply)) {
            return reply.out();
        }
        // A lookup in a keychain that stays locked ends like one that finds nothing, but a search still lists the item.
        if (!program.run("", "search", "service", SERVICE, "account", name)
                .out()
                .isBlank()) {
            throw program.failure("cannot read the secret, because the keychain is locked");
        }
        return null;
    }

    @Override
    public void set(String name, String value) {
        if (value.getBytes(UTF_8).length > LONGEST) {
            throw Secrets.tooLong(name, LONGEST);
        }
        KeychainProgram.Reply reply =
                program.run(value, "store", "--label=Reins: " + name, "service", SERVICE, "account", name);
        if (reply.exit() != 0) {
            throw program.failure(reply);
        }
    }

    @Override
    public void remove(String name) {
        found(program.run("", "clear", "service", SERVICE, "account", name));
    }

    /** A missing item and a failure share status 1, and only a failure says anything. */
    private boolean found(KeychainProgram.Reply reply) {
        if (reply.exit() != 0 && (reply.exit() != 1 || !reply.err().isBlank())) {
            throw program.failure(reply);
        }
        return reply.exit() == 0;
    }
}
