package dev.reins.changes;

import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a {@link Ledger} takes snapshots.
 *
 * @param directories further folders to cover, beside the workspace
 * @param maxFileBytes larger files are not covered
 * @param maxUntrackedBytes the budget for all files that git does not track
 * @param excluded files and folders that are left out without mention, such as Reins's own
 * @param shared a folder on the store's disk, through which ledgers share content and notice each other's turns; null to
 *     do without
 * @param env the environment that git gets, less {@code REINS_TOKEN} and any {@code GIT_*} but {@code GIT_CONFIG_*}
 */
public record LedgerOptions(
        Purpose purpose,
        List<Path> directories,
        long maxFileBytes,
        long maxUntrackedBytes,
        List<Path> excluded,
        @Nullable Path shared,
        Map<String, String> env,
        Clock clock) {
    private static final long MAX_PATCH_FILE_BYTES = 100L << 20;

    /** What the snapshots are for. */
    public enum Purpose {
        /** They cover the workspace's whole repository and small ignored files, and tell the agent's changes from others. */
        UNDO,
        /** They cover the workspace alone, but for ignored files, and every change counts as the agent's. */
        PATCH
    }

    public LedgerOptions {
        directories = List.copyOf(directories);
        excluded = List.copyOf(excluded);
        env = Map.copyOf(env);
    }

    /** For a task's patch, which has to be whole, and so has no budget. */
    public static LedgerOptions forPatch(
            List<Path> excluded, @Nullable Path shared, Map<String, String> env, Clock clock) {
        return new LedgerOptions(
                Purpose.PATCH, List.of(), MAX_PATCH_FILE_BYTES, Long.MAX_VALUE, excluded, shared, env, clock);
    }

    LedgerOptions withPurpose(Purpose other) {
        return new LedgerOptions(other, directories, maxFileBytes, maxUntrackedBytes, excluded, shared, env, clock);
    }

    Path sharedFolder(SnapshotStore store) {
        return shared != null ? shared : store.folder().resolve("shared");
    }
}
