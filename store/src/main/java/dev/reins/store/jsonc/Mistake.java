package dev.reins.store.jsonc;

import dev.reins.store.input.UsageException;

/** A mistake at one place in a file. */
public final class Mistake extends UsageException {
    private static final long serialVersionUID = 1L;

    private final String key;
    private final String predicate;

    Mistake(Place place, String predicate) {
        super(place.says(predicate));
        this.key = place.key();
        this.predicate = predicate;
    }

    /** Whether it is about the value at a place, or about something inside that. */
    public boolean isWithin(Place place) {
        return key.equals(place.key()) || key.startsWith(place.key() + ".") || key.startsWith(place.key() + "[");
    }

    /** The message without its place, which is the subject. */
    public String predicate() {
        return predicate;
    }
}
