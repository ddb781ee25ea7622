package dev.reins.changes;

import dev.reins.changes.StepLog.BegunTurn;
import dev.reins.changes.StepLog.EndedTurn;
import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * Makes {@link Changes} of what a step log records. It writes nothing to the store. Any thread may use it.
 *
 * @param workspace where the session's workspace is now
 */
record ChangeReader(SnapshotStore store, StepLog steps, Path workspace) {
    StepLog read() {
        return FileTasks.attempt("read the snapshots", steps::refresh);
    }

    /** Where a turn's files are: where they were, unless that is gone. Then the workspace has moved, or was a worktree. */
    Path workspace(EndedTurn turn) {
        Path recorded = turn.start().workspace();
        if (recorded.isAbsolute() && Files.isDirectory(recorded)) {
            return recorded;
        }
        // A task's snapshots are of its whole worktree, also where its session works in a folder of that.
        boolean task = turn.start().purpose() == LedgerOptions.Purpose.PATCH
                && !turn.start().folders().isEmpty();
        Path top = task ? CoveredFolder.repositoryTop(workspace) : null;
        return top != null ? top : workspace;
    }

    /** Where the files of the latest turn are. */
    Path latestWorkspace() {
        List<EndedTurn> turns = read().turns();
        return turns.isEmpty() ? workspace : workspace(turns.getLast());
    }

    RecordedTurn describe(EndedTurn turn) {
        TurnOutcome outcome = turn.outcome();
        Set<String> reverted = steps.reverted(turn.number());
        int changed = 0;
        int undoable = 0;
        int others = 0;
        for (TurnMove each : outcome.moves()) {
            if (each.move().hasContent()) {
                changed += each.author().isAgent() ? 1 : 0;
                others += each.author().isAgent() ? 0 : 1;
                undoable += each.isUndoneWithTurn() && !reverted.contains(each.path()) ? 1 : 0;
            }
        }
        return new RecordedTurn(
                turn.number(),
                turn.start().began(),
                turn.ended(),
                outcome.interrupted(),
                outcome.shared(),
                changed,
                undoable,
                others);
    }

    Changes changes(int turn) {
        return changes(List.of(ended(turn))).getFirst();
    }

    /** The changes of each turn, for which git is run as often as for one. */
    List<Changes> changes(List<EndedTurn> turns) {
        List<Differ> differs = new ArrayList<>();
        for (EndedTurn turn : turns) {
            Set<String> reverted = steps.reverted(turn.number());
            List<TurnMove> agents = turn.outcome().agents();
            Set<String> revertedOthers = new HashSet<>(reverted);
            agents.forEach(each -> revertedOthers.remove(each.path()));
            differs.add(new Differ(store, turn.start().prefix(), agents, reverted, Map.of()));
            differs.add(new Differ(store, turn.start().prefix(), turn.outcome().others(), revertedOthers, Map.of()));
        }
        Iterator<List<FileChange>> files = compare(differs).iterator();
        Iterator<Differ> each = differs.iterator();
        List<Changes> changes = new ArrayList<>();
        for (EndedTurn turn : turns) {
            Changes.Part agents = new Changes.Part(each.next(), files.next());
            Changes.Part others = new Changes.Part(each.next(), files.next());
            changes.add(new Changes(agents, others, turn.outcome().uncovered(), List.of(describe(turn))));
        }
        return changes;
    }

    /** The net effect of the agent's turns, undos and redos. Of others' changes it has the latest to each file. */
    Changes sessionChanges() {
        return sessionChanges(UnaryOperator.identity());
    }

    /** The same, with other moves of the agent's in place of the net ones. */
    Changes sessionChanges(UnaryOperator<List<TurnMove>> revise) {
        List<EndedTurn> turns = read().turns();
        String prefix = turns.isEmpty() ? "" : turns.getLast().start().prefix();
        Map<String, UncoveredPath> uncovered = new TreeMap<>();
        Map<String, TurnMove> others = new TreeMap<>();
        for (EndedTurn turn : turns) {
            turn.outcome().uncovered().forEach(each -> uncovered.put(each.path(), each));
            Set<String> reverted = steps.reverted(turn.number());
            turn.outcome().others().stream()
                    .filter(each -> !reverted.contains(each.path()))
                    .forEach(each -> others.put(each.path(), each));
        }
        Differ net = FileTasks.attempt("compare the snapshots", () -> net(prefix, revise));
        Differ apart = new Differ(store, prefix, List.copyOf(others.values()), Set.of(), Map.of());
        List<List<FileChange>> files = compare(List.of(net, apart));
        return new Changes(
                new Changes.Part(net, files.getFirst()),
                new Changes.Part(apart, files.getLast()),
                List.copyOf(uncovered.values()),
                turns.stream().map(this::describe).toList());
    }

    private Differ net(String prefix, UnaryOperator<List<TurnMove>> revise) throws IOException {
        Path scratch = Files.createTempDirectory("reins-diff-");
        try (LooseBlobs loose = new LooseBlobs(scratch, store)) {
            List<TurnMove> moves = steps.net().compose(loose);
            Map<String, byte[]> merged =
                    loose.contents(moves.stream().map(each -> each.move().to()));
            return new Differ(store, prefix, revise.apply(moves), Set.of(), merged);
        } finally {
            PrivateFiles.deleteTree(scratch);
        }
    }

    private List<List<FileChange>> compare(List<Differ> differs) {
        return FileTasks.attempt("compare the snapshots", () -> Differ.files(store, differs));
    }

    EndedTurn ended(int turn) {
        EndedTurn ended = read().turn(turn);
        if (ended == null) {
            BegunTurn begun = steps.open();
            boolean open = begun != null && begun.number() == turn;
            String why = open ? "Turn " + turn + " has not ended" : "There is no snapshot of turn " + turn + known();
            throw new ChangesException(why, null);
        }
        return ended;
    }

    private String known() {
        List<EndedTurn> all = steps.turns();
        if (all.isEmpty()) {
            return "";
        }
        int first = all.getFirst().number();
        int last = all.getLast().number();
        return first == last
                ? ", only of turn " + first
                : ". The first is of turn " + first + ", and the last of turn " + last;
    }
}
