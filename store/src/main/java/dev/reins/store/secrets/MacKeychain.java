package dev.reins.store.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.system.Subprocess.ProcessResult;
import dev.reins.store.input.UsageException;
import dev.reins.store.masking.Masker;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The login keychain of macOS, through {@code security}. That program prints any value but plain ASCII as hex digits,
 * with nothing to tell them from a value made of hex digits, so values are kept in Base64 behind a mark.
 */
final class MacKeychain implements Keychain {
    private static final String MARK = "reins-base64:";
    private static final int NOT_FOUND = 44;

    /** What fits, encoded and with the longest name, in the 4,096 bytes of one interactive command. */
    private static final int LONGEST = 2500;

    private final KeychainProgram program;

    MacKeychain(Map<String, String> env, Duration limit) {
        program = new KeychainProgram(
                "security", env, limit, "Add /usr/bin to the PATH.", "Run `security unlock-keychain`.");
    }

    @Override
    public @Nullable String find(String name) {
        ProcessResult reply = program.run("", "find-generic-password", "-s", SERVICE, "-a", name, "-w");
        if (!found(reply)) {
            return null;
        }
        String kept = reply.text().strip();
        try {
            return kept.startsWith(MARK)
                    ? new String(Base64.getDecoder().decode(kept.substring(MARK.length())), UTF_8)
                    : kept;
        } catch (IllegalArgumentException e) {
            throw new UsageException("The secret " + name + " is damaged. Set it again with `reins secret set`.");
        }
    }

    /** The command goes through stdin, since any process can read another's arguments. */
    @Override
    public void set(String name, String value) {
        byte[] bytes = value.getBytes(UTF_8);
        if (bytes.length > LONGEST) {
            throw Secrets.tooLong(name, LONGEST);
        }
        String encoded = Base64.getEncoder().encodeToString(bytes);
        ProcessResult reply = program.run(
                "add-generic-password -U -s " + SERVICE + " -a \"" + name + "\" -w \"" + MARK + encoded + "\"\n", "-i");
        if (reply.status() != 0) {
            throw program.failure(new ProcessResult(
                    reply.program(), reply.status(), new byte[0], reply.errors().replace(encoded, Masker.MASK)));
        }
    }

    @Override
    public void remove(String name) {
        found(program.run("", "delete-generic-password", "-s", SERVICE, "-a", name));
    }

    private boolean found(ProcessResult reply) {
        if (reply.status() != 0 && reply.status() != NOT_FOUND) {
            throw program.failure(reply);
        }
        return reply.status() == 0;
    }
}
