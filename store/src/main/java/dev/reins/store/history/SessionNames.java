package dev.reins.store.history;

import dev.reins.store.input.UsageException;

/** The rule for the names that users give to sessions. A name is never taken for an id, or for a flag. */
public final class SessionNames {
    private static final int MAX_LENGTH = 64;

    private SessionNames() {}

    /** Gives the name back, or throws a {@link UsageException} that says what a name may be. */
    public static String checked(String name) {
        if (!canBe(name)) {
            throw new UsageException("A session's name is one line of at most " + MAX_LENGTH
                    + " characters that starts with a letter or a digit, and does not look like an id.");
        }
        return name;
    }

    static boolean canBe(String text) {
        return text.length() <= MAX_LENGTH
                && text.matches("[\\p{L}\\p{N}]\\P{C}*")
                && !text.matches("\\p{XDigit}{8,}|new-\\p{XDigit}{8,}|.*\\s");
    }
}
