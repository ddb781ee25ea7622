package dev.reins.changes;

/** A path whose content the snapshots do not hold, so that no diff shows it and no undo touches it. */
public record UncoveredPath(String path, Reason reason) {
    public enum Reason {
        TOO_LARGE("over the size limit"),
        UNREADABLE("could not be read"),
        SPECIAL("a socket, pipe or device"),
        REPOSITORY("a nested repository's own data"),
        IGNORED("ignored by git"),
        MOVED_IN("moved here from a place that is not covered"),
        OVER_BUDGET("over the budget for untracked files"),
        HOME_FOLDER("untracked, in your home folder"),
        NAMED_LATE("written before a tool named it"),
        COMMITS("the merge's commits stay on your branch");

        private final String description;

        Reason(String description) {
            this.description = description;
        }

        /** The reason, to stand in brackets after the path. */
        public String description() {
            return description;
        }
    }
}
