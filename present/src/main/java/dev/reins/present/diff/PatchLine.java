package dev.reins.present.diff;

/**
 * One line of a unified diff.
 *
 * @param text without the sign of an added, removed or unchanged line
 * @param number its place in the old file if it was removed, and else in the new one; 0 if it is in neither
 */
public record PatchLine(PatchLineKind kind, String text, int number) {
    /** What a line of a diff tells. */
    public enum PatchLineKind {
        ADDED,
        REMOVED,
        UNCHANGED,
        HUNK_HEADER,
        /** Anything else, such as a change of mode. */
        NOTE
    }
}
