package dev.reins.changes;

import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * Records the merge of a worktree as the one turn of a store of its own, so that a {@link Ledger} undoes and redoes it.
 *
 * @param store a folder that does not exist yet
 */
public record MergeRecord(Path store, LedgerOptions options) {

    /** Comes before the first write, so that a merge that is killed can be taken back too. The caller ends the marker. */
    TurnMarker begin(SnapshotStore contents, Path checkout, List<VersionMove> moves, boolean commits)
            throws IOException {
        SnapshotStore kept = new SnapshotStore(store, options.env());
        if (!VersionMove.files(moves).isEmpty()) {
            kept.create();
            kept.linkPacksOf(contents.folder());
            StepLog steps = new StepLog(store, options.clock());
            CoveredFolder folder = new CoveredFolder(checkout, CoveredFolder.Rules.REPOSITORY);
            steps.begin(StepCodec.begin(1, checkout, "", List.of(folder), options));
            // Nothing shows a merge's diff, and it may hold ignored files.
            List<TurnMove> all = moves.stream()
                    .filter(move -> !move.from().equals(move.to()))
                    .map(move -> new TurnMove(move, ChangeAuthor.AGENT, true, false))
                    .toList();
            List<UncoveredPath> uncovered =
                    commits ? List.of(new UncoveredPath("HEAD", UncoveredPath.Reason.COMMITS)) : List.of();
            steps.end(1, new TurnOutcome(all, uncovered, Set.of(), false, false, false));
        }
        return TurnRestorer.announce(options.sharedFolder(kept), checkout, moves);
    }

    /** For a merge that was taken back at once. */
    void discard() throws IOException {
        PrivateFiles.deleteTree(store);
    }
}
