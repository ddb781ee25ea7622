package dev.reins.changes;

/**
 * One author's change to a path in a turn. A path can have two: the agent's, and that of somebody else.
 *
 * @param withheld whether the content must stay out of every diff, as an ignored file's must
 * @param movedIn whether the file is older than the turn, so that undoing the move may destroy its only copy
 */
record TurnMove(VersionMove move, ChangeAuthor author, boolean withheld, boolean movedIn) {
    String path() {
        return move.path();
    }

    /** Whether an undo takes it without being given its name. */
    boolean isUndoneWithTurn() {
        return author.isAgent() && !movedIn;
    }
}
