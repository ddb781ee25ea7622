package dev.reins.changes;

import dev.reins.changes.RestoreResult.RestoreStatus;
import dev.reins.changes.StepLog.EndedTurn;
import dev.reins.changes.StepLog.RestorePlan;
import dev.reins.changes.UndoPlanner.Selection;
import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Carries out an undo or a redo. It merges with what has changed since, and records its plan first, so that it survives being cut
 * short.
 */
record TurnRestorer(ChangeReader reader, SnapshotStore store, StepLog steps, Path shared) {
    RestoreResult restore(Selection chosen, RestoreRequest request) throws IOException {
        RestorePlan wanted = chosen.plan();
        TurnOutcome outcome = chosen.turn().outcome();
        List<UncoveredPath> uncovered = wanted.undo() ? outcome.uncovered() : List.of();
        if (VersionMove.files(wanted.moves()).isEmpty()) {
            return RestoreResult.nothing(wanted.turn(), chosen.left(), uncovered);
        } else if (request.asksFirst() && !chosen.inferred().isEmpty()) {
            return result(RestoreStatus.UNCONFIRMED, chosen, Set.of(), Set.of());
        }
        Path workspace = workspace(chosen.turn());
        Path scratch = store.scratch().resolve("merge");
        try (FileRestorer restore = new FileRestorer(workspace, store);
                LooseBlobs loose = new LooseBlobs(scratch, store)) {
            Set<String> merged = new HashSet<>();
            List<VersionMove> moves = new ArrayList<>();
            for (VersionMove move : wanted.moves()) {
                moves.add(mergeWithDisk(move, workspace, restore, loose, merged));
            }
            Set<String> changed = new HashSet<>(restore.plan(moves));
            for (VersionMove move : wanted.undo() ? moves : List.<VersionMove>of()) {
                if (outcome.doubted().contains(move.path())
                        && !restore.current(move.path()).equals(move.to())) {
                    changed.add(move.path());
                }
            }
            if (!changed.isEmpty() && !request.force()) {
                return result(RestoreStatus.CONFLICTS, chosen, changed, Set.of());
            }
            loose.store(
                    moves.stream().filter(move -> merged.contains(move.path())).flatMap(VersionMove::versions));
            apply(new RestorePlan(wanted.undo(), wanted.turn(), backUp(moves, changed, restore)), restore, workspace);
            return result(RestoreStatus.DONE, chosen, changed, merged);
        } finally {
            PrivateFiles.deleteTree(scratch);
        }
    }

    private static RestoreResult result(
            RestoreStatus status, Selection chosen, Set<String> changed, Set<String> merged) {
        RestorePlan plan = chosen.plan();
        return new RestoreResult(
                status,
                plan.turn(),
                RawPaths.texts(VersionMove.files(plan.moves())),
                RawPaths.texts(changed),
                RawPaths.texts(merged),
                RawPaths.texts(chosen.inferred()),
                chosen.left(),
                plan.undo() ? chosen.turn().outcome().uncovered() : List.of(),
                chosen.turn().outcome().shared());
    }

    /** A workspace that the turn itself removed is made again. Any other that is gone may only have moved. */
    Path workspace(EndedTurn turn) throws IOException {
        Path workspace = reader.workspace(turn);
        if (!Files.isDirectory(workspace) && !turn.outcome().workspaceGone()) {
            throw new ChangesException(
                    "The session's workspace " + workspace + " is gone. If it has moved, name it with --cwd", null);
        }
        return Files.createDirectories(workspace);
    }

    /** For a file that has been edited since in other lines, the move from what it is now to that with the move's change. */
    static VersionMove mergeWithDisk(
            VersionMove move, Path workspace, FileRestorer restore, LooseBlobs loose, Set<String> merged)
            throws IOException {
        FileVersion now = restore.current(move.path());
        boolean files = now.isFile() && move.from().isFile() && move.to().isFile();
        if (!files || now.equals(move.from()) || now.equals(move.to())) {
            return move;
        }
        Path file = RawPaths.locate(workspace, move.path());
        FileVersion result = loose.add(file, FileStat.require(file)).equals(now)
                ? loose.merge(move.from(), now, move.to(), false)
                : null;
        if (result == null) {
            return move;
        }
        merged.add(move.path());
        return new VersionMove(move.path(), now, result);
    }

    /**
     * Stores what force overwrites, and gives the moves to record. A path that is already as wanted keeps its whole move, so that
     * the way back is the turn's, unless that way leads through something of the user's that is being replaced.
     */
    private static List<VersionMove> backUp(List<VersionMove> wanted, Set<String> changed, FileRestorer restore)
            throws IOException {
        Map<String, VersionMove> moves = new TreeMap<>();
        wanted.forEach(move -> moves.put(move.path(), move));
        for (VersionMove move : restore.backUp()) {
            String parent = RawPaths.parent(move.path());
            if (!move.from().equals(move.to())
                    || (RawPaths.within(parent, changed)
                            && !restore.current(parent).isFolder())) {
                moves.put(move.path(), move);
            }
        }
        return List.copyOf(moves.values());
    }

    private void apply(RestorePlan plan, FileRestorer restore, Path workspace) throws IOException {
        TurnMarker marker = announce(shared, workspace, plan.moves());
        try {
            steps.plan(plan);
            try {
                restore.apply();
            } catch (IOException e) {
                recordInterrupted();
                String cause = FileTasks.failure("finish", e).getMessage();
                throw new IOException(cause + ". Some files were restored; try again to restore the rest", e);
            }
            steps.done(plan);
        } finally {
            marker.end();
        }
    }

    /** Tells the sessions whose turns are running that these writes are not their agents'. The caller ends the marker. */
    static TurnMarker announce(Path shared, Path workspace, List<VersionMove> moves) throws IOException {
        Instant now = Instant.now();
        TurnMarker marker = new TurnMarker(shared, null, FileStat.nanos(now), List.of(workspace), Map.of());
        List<ToolSpan> spans = moves.stream()
                .map(move -> new ToolSpan(RawPaths.locate(workspace, move.path()), now, null, true, true))
                .toList();
        marker.evidence.toolRan("restore", spans);
        return marker;
    }

    /** Records how far a restore came that was cut short. It changes none of the user's files. */
    void recordInterrupted() throws IOException {
        RestorePlan plan = steps.pending();
        EndedTurn turn = plan == null ? null : steps.turn(plan.turn());
        if (plan != null && turn != null) {
            try (FileRestorer restore = new FileRestorer(workspace(turn), store)) {
                steps.done(new RestorePlan(plan.undo(), plan.turn(), restore.recoverInterrupted(plan.moves())));
            }
        }
    }
}
