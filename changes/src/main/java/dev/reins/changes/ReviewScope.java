package dev.reins.changes;

/** Which changes a review is about. */
public sealed interface ReviewScope {
    /** What one turn did. */
    record OfTurn(int turn) implements ReviewScope {}

    /** What all turns did, and was not undone. */
    record OfSession() implements ReviewScope {}

    /** How the whole working tree differs from a commit, whoever changed it. */
    record OfWorktree(String base) implements ReviewScope {}
}
