package dev.reins.diagnostics.doctor;

import org.jspecify.annotations.Nullable;

/**
 * The result of one check.
 *
 * @param remedy what to do; null if all is well
 */
public record DoctorFinding(
        String check,
        FindingStatus status,
        String detail,
        @Nullable String remedy) {
    public enum FindingStatus {
        OK,
        /** Something that only some users need is missing. */
        WARNING,
        /** Something that these settings need does not work. */
        FAULT
    }

    static DoctorFinding ok(String check, String detail) {
        return new DoctorFinding(check, FindingStatus.OK, detail, null);
    }

    /** From one of Reins's own messages, which say what happened and then, from the next sentence on, what to do. */
    static DoctorFinding of(String check, FindingStatus status, @Nullable String message, String usualRemedy) {
        String[] parts = String.valueOf(message).split("(?<=\\.)\\s+(?=[A-Z`])", 2);
        return new DoctorFinding(check, status, parts[0], parts.length > 1 ? parts[1] : usualRemedy);
    }
}
