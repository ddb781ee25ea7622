package dev.reins.store.jsonc;

import dev.reins.store.input.UsageException;
import java.util.Collections;
import java.util.List;

/** Reports a mistake in one value of a file, with its line and key. */
public final class InvalidValueException extends UsageException {
    private static final long serialVersionUID = 1L;

    private final transient List<Object> path;
    private final String predicate;

    InvalidValueException(JsoncLocation location, String predicate) {
        super(location.message(predicate));
        this.path = location.path();
        this.predicate = predicate;
    }

    /** Whether it is about the value at a path, or about something inside that. */
    public boolean isWithin(List<Object> outer) {
        return Collections.indexOfSubList(path, outer) == 0;
    }

    /** The message without its subject, which is the location. */
    public String predicate() {
        return predicate;
    }
}
