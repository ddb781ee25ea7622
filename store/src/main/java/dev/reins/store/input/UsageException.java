package dev.reins.store.input;

import static java.util.Objects.requireNonNull;

/** The command line or the settings are at fault. The message says how to put them right. */
public class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UsageException(String message) {
        super(message);
    }

    @Override
    public final String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
