package dev.reins.changes;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes back some lines of a change, or puts them back. It merges with what has changed since, and never overwrites that. */
record LineRestorer(ChangeReader reader, SnapshotStore store, StepLog steps, Path shared) {
    RestoreResult restore(ChangeReview review, LineRequest request) throws IOException {
        FileChange file = review.changes().files().stream()
                .filter(each -> each.path().equals(request.path())
                        && review.version(each).equals(request.version()))
                .findFirst()
                .orElseThrow(() -> new IOException("it has changed since it was shown; look at it again"));
        if (review.isUndone(file)) {
            throw new IOException("the whole file has been reverted; redo that first");
        }
        PartialRevert state = review.stateOf(file);
        try (TextComparer comparer = new TextComparer(store.env());
                LooseBlobs loose = new LooseBlobs(comparer.file("loose"), store)) {
            loose.addAll(review.changes().differOf(file).contentsOf(state));
            boolean whole = request.isWholeFile()
                    || Stream.of(state.from(), state.to()).anyMatch(each -> each.hasContent() && !each.isFile());
            PartialRevert next = !whole
                    ? withLines(state, request, comparer, loose)
                    : request.isUndo() ? state.withAll() : state.withNone();
            return apply(state, next, request.isUndo(), review.workspace(), loose);
        }
    }

    private static PartialRevert withLines(
            PartialRevert state, LineRequest request, TextComparer comparer, LooseBlobs loose) throws IOException {
        String before = loose.read(state.from());
        List<Hunk> hunks = comparer.hunks(before, loose.read(state.to()));
        BitSet removed = new BitSet();
        BitSet added = new BitSet();
        for (Hunk hunk : hunks) {
            removed.set(hunk.start(), hunk.end());
            added.set(hunk.newStart(), hunk.newEnd());
        }
        BitSet restored =
                revised(state.whole() ? removed : state.restored(), request.removed(), removed, request.isUndo());
        BitSet dropped = revised(state.whole() ? added : state.dropped(), request.added(), added, request.isUndo());
        if (restored.isEmpty() && dropped.isEmpty()) {
            return state.withNone();
        } else if (restored.equals(removed)
                && dropped.equals(added)
                && (state.whole() || !state.from().isFile() || !state.to().isFile())) {
            return state.withAll();
        }
        String kept = PartialRevert.keptText(Hunk.linesOf(before), hunks, restored, dropped);
        return state.with(restored, dropped, loose.add(kept, (state.to().isFile() ? state.to() : state.from()).mode()));
    }

    /** Numbers of lines that did not change are passed over. */
    private static BitSet revised(BitSet reverted, List<Integer> numbers, BitSet changed, boolean revert) {
        BitSet lines = (BitSet) reverted.clone();
        numbers.stream()
                .filter(number -> number > 0 && changed.get(number - 1))
                .forEach(number -> lines.set(number - 1, revert));
        return lines;
    }

    /**
     * Carries out a redo that is about reverted lines: all of them in the files that it names, or else the latest revert unless an
     * undo is later. Null for any other redo.
     */
    @Nullable
    RestoreResult redo(RestoreRequest request) throws IOException {
        Set<String> places = Changes.rawPaths(request.paths());
        for (PartialReverts.Standing each : steps.partialReverts()) {
            PartialRevert state = each.state();
            if ((places.isEmpty() || RawPaths.within(state.path(), places))
                    && (request.turn() == null || request.turn() == state.turn())) {
                if (latestUndo(request.turn(), places) > each.order()) {
                    return null;
                }
                boolean stepBack = places.isEmpty() && request.turn() == null && each.earlier() != null;
                return putBack(state, stepBack ? requireNonNull(each.earlier()).state() : state.withNone());
            }
        }
        return null;
    }

    /** Goes to a state of a change in which fewer lines are reverted. */
    RestoreResult putBack(PartialRevert state, PartialRevert next) throws IOException {
        try (TextComparer scratch = new TextComparer(store.env());
                LooseBlobs loose = new LooseBlobs(scratch.file("loose"), store)) {
            return apply(state, next, false, reader.latestWorkspace(), loose);
        }
    }

    private int latestUndo(@Nullable Integer turn, Set<String> places) {
        return steps.turns().stream()
                .filter(each -> turn == null || each.number() == turn)
                .flatMap(each -> steps.undone(each.number()).stream())
                .filter(undone -> undone.move().hasContent()
                        && (places.isEmpty() || RawPaths.within(undone.move().path(), places)))
                .mapToInt(TurnReverts.UndoneMove::order)
                .max()
                .orElse(0);
    }

    private RestoreResult apply(PartialRevert state, PartialRevert next, boolean undo, Path workspace, LooseBlobs loose)
            throws IOException {
        if (next.equals(state)) {
            return RestoreResult.nothing(0, List.of(), List.of());
        }
        store.create();
        try (FileRestorer files = new FileRestorer(workspace, store)) {
            Set<String> merged = new HashSet<>();
            List<VersionMove> moves = new ArrayList<>();
            for (VersionMove move : state.movesTo(next)) {
                moves.add(TurnRestorer.mergeWithDisk(move, workspace, files, loose, merged));
            }
            Set<String> conflicts = files.plan(moves);
            if (conflicts.isEmpty()) {
                loose.store(Stream.concat(
                        Stream.of(next.from(), next.to(), next.kept()),
                        moves.stream().flatMap(VersionMove::versions)));
                files.backUp();
                write(state, next, undo, files, TurnRestorer.announce(shared, workspace, moves));
            }
            return new RestoreResult(
                    conflicts.isEmpty() ? RestoreResult.RestoreStatus.DONE : RestoreResult.RestoreStatus.CONFLICTS,
                    0,
                    List.of(RawPaths.text(next.path())),
                    RawPaths.texts(conflicts),
                    RawPaths.texts(merged),
                    List.of(),
                    List.of(),
                    List.of(),
                    false);
        }
    }

    private void write(PartialRevert state, PartialRevert next, boolean undo, FileRestorer files, TurnMarker marker)
            throws IOException {
        try {
            steps.lines(next, undo);
            try {
                files.apply();
            } catch (IOException e) {
                steps.lines(state, !undo);
                throw e;
            }
        } finally {
            marker.end();
        }
    }
}
