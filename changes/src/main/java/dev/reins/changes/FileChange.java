package dev.reins.changes;

import org.jspecify.annotations.Nullable;

/**
 * The change to one file or link. Paths start at the workspace, with {@code ../} for the rest of its repository, and any other is absolute. One that is not UTF-8, or that
 * starts with a quote, is quoted as git does it.
 *
 * @param oldPath where a renamed file was, else null
 * @param oldMode type and permission bits, such as 0100600 or 0120000 for a link; 0 if the file did not exist
 * @param reverted whether an undo has taken this change back; always false in a whole session's changes
 * @param withheld whether its content is in no diff, because git ignores it or no covered folder holds it
 * @param movedIn whether what is there now is older than its turn, so that an undo leaves it unless given its name
 */
public record FileChange(
        ChangeKind kind,
        String path,
        @Nullable String oldPath,
        int oldMode,
        int newMode,
        boolean binary,
        int linesAdded,
        int linesRemoved,
        boolean reverted,
        ChangeAuthor author,
        boolean withheld,
        boolean movedIn) {

    /** Whether it is outside the workspace's repository, so that no patch holds it. */
    public boolean isOutside() {
        return path.startsWith("/") || path.startsWith("\"/");
    }

    public enum ChangeKind {
        ADDED,
        MODIFIED,
        DELETED,
        RENAMED,
        /** Only the permission bits changed. */
        MODE,
        /** A file became a link, or a link a file. */
        TYPE
    }
}
