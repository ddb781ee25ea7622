package dev.reins.store.jsonc;

import dev.reins.store.input.UsageException;

/** A mistake at one place in a file. */
public final class InvalidValueException extends UsageException {
    private static final long serialVersionUID = 1L;

    private final String key;
    private final String predicate;

    InvalidValueException(JsoncLocation location, String predicate) {
        super(location.message(predicate));
        this.key = location.key();
        this.predicate = predicate;
    }

    /** Whether it is about the value at a place, or about something inside that. */
    public boolean isWithin(JsoncLocation location) {
        return key.equals(location.key())
                || key.startsWith(location.key() + ".")
                || key.startsWith(location.key() + "[");
    }

    /** The message without its place, which is the subject. */
    public String predicate() {
        return predicate;
    }
}
