package dev.reins.store.input;

import static java.util.Objects.requireNonNull;

/** Reports a mistake in the command line or the settings. The message says how to correct it. */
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
