package dev.reins.store.history;

import dev.reins.client.Playback;
import java.util.List;

/**
 * A saved session, read in full.
 *
 * @param end how many bytes of its journal that was
 * @param lastTurn the highest number that its snapshots have given a turn; 0 if none
 */
public record RestoredSession(
        SavedSession session, Playback playback, List<PermissionRecord> decisions, long end, int lastTurn) {}
