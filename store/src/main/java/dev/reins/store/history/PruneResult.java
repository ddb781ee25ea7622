package dev.reins.store.history;

import java.util.List;

/**
 * The result of pruning the saved sessions to the storage limits.
 *
 * @param withoutSnapshots the sessions that stay, but have lost their snapshots
 * @param freed in bytes
 * @param excess by how many bytes the sessions that had to stay are still over the limit
 */
public record PruneResult(List<SavedSession> deleted, List<SavedSession> withoutSnapshots, long freed, long excess) {}
