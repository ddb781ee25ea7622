package dev.reins.diagnostics.doctor;

import org.jspecify.annotations.Nullable;

/**
 * The result of one check.
 *
 * @param remedy what to do; null if all is well
 */
public record Finding(
        String check,
        Status status,
        String detail,
        @Nullable String remedy) {
    public enum Status {
        OK,
        /** Something that only some users need is missing. */
        WARNING,
        /** Something that these settings need does not work. */
        FAULT
    }

    static Finding ok(String check, String detail) {
        return new Finding(check, Status.OK, detail, null);
    }

    /** From one of Reins's own messages, which say what happened and then, from the next sentence on, what to do. */
    static Finding of(String check, Status status, @Nullable String message, String usualRemedy) {
        String[] parts = String.valueOf(message).split("(?<=\\.)\\s+(?=[A-Z`])", 2);
        return new Finding(check, status, parts[0], parts.length > 1 ? parts[1] : usualRemedy);
    }
}
