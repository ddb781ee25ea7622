package dev.reins.changes;

import java.util.List;

/**
 * An undo or a redo of one turn's files that the agent has not been told of.
 *
 * @param turn 0 if single lines are concerned, of whichever turns
 * @param reverted true if the turn's changes to them were taken back, false if they were put back after that was told
 */
public record UnreportedRevert(int turn, boolean reverted, List<String> paths) {}
