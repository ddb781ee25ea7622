package dev.reins.store.secrets;

import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.UsageException;
import dev.reins.store.masking.Masker;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Finds and stores the secrets that settings refer to. The masker learns each one that passes through. Any thread may use it. A bad
 * name, or a keychain that is absent, locked or silent, is a {@link UsageException}.
 */
public final class Secrets {
    /** Long enough to type a password into the system's unlock dialog. */
    private static final Duration TIME_LIMIT = Duration.ofSeconds(20);

    private static final int LONGEST_NAME = 200;

    private final ProcessEnvironment environment;
    private final @Nullable Keychain given;

    public Secrets(ProcessEnvironment environment) {
        this(environment, null);
    }

    Secrets(ProcessEnvironment environment, @Nullable Keychain given) {
        this.environment = environment;
        this.given = given;
    }

    /** The value in the keychain; null if there is none. */
    public @Nullable String find(String name) {
        return remembered(keychain().find(checked(name)));
    }

    /** Keeps a value, in place of any earlier one, and returns only once the keychain has given it back. */
    public void set(String name, String value) {
        checked(name);
        if (value.isEmpty() || value.indexOf('\0') >= 0) {
            String fault = value.isEmpty() ? " is empty" : " holds a NUL character";
            throw new UsageException("The value for " + name + fault + ", so nothing was saved. Give a line of text.");
        }
        remembered(value);
        keychain().set(name, value);
        if (!value.equals(keychain().find(name))) {
            throw new UsageException(
                    "The keychain did not keep the secret " + name + ". Check that it is unlocked, and try again.");
        }
    }

    /** Removes a secret, and tells whether there was one. */
    public boolean remove(String name) {
        if (find(name) == null) {
            return false;
        }
        keychain().remove(name);
        return true;
    }

    /** Null if the keychain works, else the cause and the remedy. It keeps an item for a moment, to find out. */
    public synchronized @Nullable String keychainFault() {
        String probe = "reins-check-" + ProcessHandle.current().pid();
        try {
            set(probe, "check");
            keychain().remove(probe);
            return null;
        } catch (UsageException e) {
            return e.getMessage();
        }
    }

    /** A variable of Reins' own environment; null if it is not set. It is a secret only by its name or its look. */
    @Nullable
    String variable(String name) {
        String value = environment.env().get(name);
        if (value != null) {
            masker().rememberIfSecret(name, value);
        }
        return value;
    }

    /** The user's home folder. */
    public String home() {
        return environment.userHome().toString();
    }

    public Masker masker() {
        return environment.masker();
    }

    /** The name, if a secret may have it. The message leaves it out, since a value may have been typed in its place. */
    public static String checked(String name) {
        boolean valid = !name.isBlank() && name.length() <= LONGEST_NAME && !name.startsWith("-");
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            valid &= !Character.isISOControl(c) && "={}\"'\\".indexOf(c) < 0;
        }
        if (!valid) {
            throw new UsageException("That cannot be the name of a secret. Use up to " + LONGEST_NAME
                    + " letters, digits and marks such as _ . - /, as in OPENAI_API_KEY or work/github.");
        }
        return name;
    }

    /** A name for the secret that replaces a value, from the agent or server that has the value and its label there. */
    public static String nameFor(String owner, String label, int longest) {
        String name = (owner + "/" + label).replaceAll("[^\\w./-]+", "-").replaceFirst("^-+", "");
        return name.substring(0, Math.min(name.length(), longest));
    }

    static UsageException tooLong(String name, int limit) {
        return new UsageException("The value for " + name + " is over the keychain's limit of " + limit
                + " bytes. Keep it in a variable, and refer to it as ${env:NAME}.");
    }

    private @Nullable String remembered(@Nullable String value) {
        if (value != null) {
            environment.masker().remember(value);
        }
        return value;
    }

    private Keychain keychain() {
        if (given != null) {
            return given;
        }
        return System.getProperty("os.name", "").startsWith("Mac")
                ? new MacKeychain(environment.env(), TIME_LIMIT)
                : new SecretService(environment.env(), TIME_LIMIT);
    }
}
