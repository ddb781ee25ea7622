package dev.reins.changes;

import dev.reins.changes.StepLog.BegunTurn;
import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes a ledger's snapshots, and records the beginning and the end of each turn. The ledger's lock guards it, but for
 * {@link #running} and {@link #stop}.
 */
final class TurnRecorder {
    private static final String REMOVED = "the earlier snapshots were removed";

    private final SnapshotStore store;
    private final StepLog steps;
    private final Path workspace;
    private final LedgerOptions options;
    private volatile @Nullable RunningTurn running;
    private @Nullable Snapshots snapshots;
    /** When the latest snapshot was begun; 0 if there is none. */
    private long takenAt;

    private Map<Path, String> heads = Map.of();

    TurnRecorder(SnapshotStore store, StepLog steps, Path workspace, LedgerOptions options) {
        this.store = store;
        this.steps = steps;
        this.workspace = workspace;
        this.options = options;
    }

    @Nullable
    RunningTurn running() {
        return running;
    }

    void refuseDuringTurn() throws IOException {
        if (running != null) {
            throw new IOException("a turn is running");
        }
    }

    /** Takes the first snapshot, unless there is one. */
    void prepare(SnapshotProgress progress) throws IOException {
        if (takenAt == 0) {
            take(progress);
        }
    }

    /** Notes all that a turn starts from. */
    void expect(SnapshotProgress progress) throws IOException {
        refuseDuringTurn();
        Snapshots taken = take(progress);
        heads = options.purpose() == LedgerOptions.Purpose.UNDO ? taken.heads() : Map.of();
    }

    private Snapshots take(SnapshotProgress progress) throws IOException {
        if (!Files.isDirectory(workspace)) {
            throw new NoSuchFileException(workspace.toString());
        }
        if (snapshots == null) {
            store.create();
            store.tidy();
            PrivateFiles.createFolders(store.scratch());
            snapshots = new Snapshots(store, workspace, CoveredFolder.of(workspace, options), options);
        }
        long began = FileStat.now();
        snapshots.take(progress);
        takenAt = began;
        return snapshots;
    }

    List<UncoveredPath> leftOut() {
        return snapshots == null || takenAt == 0 ? List.of() : snapshots.leftOut();
    }

    void begin(int turn) throws IOException {
        refuseDuringTurn();
        Snapshots taken = snapshots;
        if (turn < 1 || steps.turn(turn) != null || taken == null) {
            throw new IOException(taken == null ? REMOVED : "turn " + turn + " is not a new turn");
        }
        Path top = CoveredFolder.repositoryTop(workspace);
        String prefix = top == null ? "" : RawPaths.raw(top.relativize(workspace));
        RunningTurn begun = RunningTurn.begin(store, taken, takenAt, heads, options);
        try {
            steps.begin(StepCodec.begin(turn, workspace, prefix, taken.covered(), options));
        } catch (IOException e) {
            begun.stop();
            throw e;
        }
        running = begun;
    }

    /** Gives the turn's number. */
    int end() throws IOException {
        BegunTurn open = steps.open();
        RunningTurn turn = running;
        try {
            if (open == null || turn == null) {
                throw new IOException(turn == null ? "no turn is running" : REMOVED);
            }
            steps.end(open.number(), turn.finish(Long.MAX_VALUE));
        } finally {
            stop();
        }
        RunningTurn.clear(store);
        return open.number();
    }

    /** Closes a turn that is recorded as begun and is not running here. It also notices if the store has been removed. */
    void recover() throws IOException {
        BegunTurn open = running == null ? steps.open() : null;
        if (open != null || !store.exists()) {
            forget();
        }
        if (open == null) {
            return;
        }
        TurnOutcome outcome = TurnOutcome.unknown();
        // The start of a turn is of no use where its workspace has moved since.
        if (Files.isDirectory(open.workspace()) || !Files.isDirectory(workspace)) {
            LedgerOptions then = options.withPurpose(open.purpose());
            List<CoveredFolder> folders = open.folders().isEmpty()
                    ? List.of(CoveredFolder.of(open.workspace(), false, then))
                    : open.folders();
            outcome = RunningTurn.recover(store, new Snapshots(store, open.workspace(), folders, then), then);
        }
        steps.end(open.number(), outcome);
        store.tidy();
    }

    /** The running turn, if any, is left to be recovered. */
    void stop() {
        RunningTurn turn = running;
        running = null;
        if (turn != null) {
            turn.stop();
        }
    }

    /** Lets go of the latest snapshot, unless an open turn needs it. */
    void release() throws IOException {
        if (snapshots != null && steps.open() == null) {
            forget();
            store.tidy();
        }
    }

    private void forget() {
        snapshots = null;
        takenAt = 0;
    }
}
