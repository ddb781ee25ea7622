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

    static DoctorFinding warning(String check, String detail, String remedy) {
        return new DoctorFinding(check, FindingStatus.WARNING, detail, remedy);
    }

    static DoctorFinding fault(String check, String detail, String remedy) {
        return new DoctorFinding(check, FindingStatus.FAULT, detail, remedy);
    }

    /** A fault of the settings, from the message of the exception that reports it. */
    static DoctorFinding badSettings(String check, @Nullable String message) {
        return fault(check, String.valueOf(message), "Correct its settings.").split();
    }

    /** For a detail that is one of Reins's own messages, whose sentences after the first say better what to do. */
    DoctorFinding split() {
        String[] parts = detail.split("(?<=\\.)\\s+(?=[A-Z`])", 2);
        return new DoctorFinding(check, status, parts[0], parts.length > 1 ? parts[1] : remedy);
    }
}
