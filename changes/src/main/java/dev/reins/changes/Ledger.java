package dev.reins.changes;

import dev.reins.changes.StepLog.EndedTurn;
import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * One session's record of what its turns did to a workspace, with undo and redo.
 *
 * <p>Any thread may call it. Calls that write take turns, and the caller sees to it that only one process writes to a
 * store at a time. Calls that only read never wait for a snapshot, and work while another process writes. Interrupting a
 * thread ends its snapshot. Every failure is a {@link ChangesException}. Paths are as in {@link FileChange}.
 */
public final class Ledger implements AutoCloseable {
    /**
     * How snapshots are taken.
     *
     * @param maxFileBytes larger files are not covered
     * @param excluded files and folders that are left out without mention, such as Reins's own
     * @param markers a folder that all sessions share, to notice each other's turns; null to do without
     * @param env the environment that git gets, less {@code REINS_TOKEN} and any {@code GIT_*} but {@code GIT_CONFIG_*}
     */
    public record LedgerOptions(
            long maxFileBytes,
            List<Path> excluded,
            @Nullable Path markers,
            Map<String, String> env,
            Clock clock) {
        public LedgerOptions {
            excluded = List.copyOf(excluded);
            env = Map.copyOf(env);
        }
    }

    private final SnapshotStore store;
    private final Path workspace;
    private final LedgerOptions options;
    private final StepLog steps;
    private final Snapshots snapshots;
    private final UndoPlanner undoPlanner;
    private final ReentrantLock writing = new ReentrantLock();
    /** Hears of a {@link #prepare} that a turn is waiting for. */
    private volatile SnapshotProgress waiting = SnapshotProgress.NONE;

    private volatile @Nullable TurnMarker marker;
    /** Set while a turn runs. */
    private volatile @Nullable TurnHeartbeat heartbeat;

    private Ledger(Path store, Path workspace, LedgerOptions options, @Nullable Path seed) {
        this.store = new SnapshotStore(store.toAbsolutePath(), options.env());
        this.workspace = PrivateFiles.realPath(workspace);
        this.options = options;
        steps = new StepLog(store, options.clock());
        snapshots = new Snapshots(this.store, this.workspace, options, seed);
        undoPlanner = new UndoPlanner(this.workspace, this.store, steps);
    }

    /**
     * Opens a store, which need not exist. Nothing is written and no process is started until a call needs it.
     *
     * @param seed an earlier session's store, which spares most of the first snapshot; one that is missing, out of date
     *     or of another workspace is passed over
     */
    public static Ledger open(Path store, Path workspace, LedgerOptions options, @Nullable Path seed) {
        return new Ledger(store, workspace, options, seed);
    }

    /** A number that grows with each turn, undo and redo in a store, whichever process does it. It reads no file. */
    public static long revision(Path store) {
        return StepLog.fileIn(store).toFile().length();
    }

    /** The highest number of a turn that has begun in a store; 0 if there is none, or the store cannot be read. */
    public static int lastTurn(Path store) {
        try {
            return new StepLog(store, Clock.systemUTC()).refresh().lastTurn();
        } catch (IOException unusable) {
            return 0;
        }
    }

    /** Whether the folder is in a git work tree. No process is started. */
    public static boolean inRepository(Path folder) {
        return top(PrivateFiles.realPath(folder)) != null;
    }

    private static @Nullable Path top(Path folder) {
        for (Path each = folder; each != null && !each.endsWith(".git"); each = each.getParent()) {
            if (Files.isRegularFile(each.resolve(".git")) || Files.exists(each.resolve(".git/HEAD"))) {
                return each;
            }
        }
        return null;
    }

    /** Takes the slow first snapshot ahead of time, or loads the last one of a store that has one. */
    public void prepare(SnapshotProgress progress) {
        write("take a snapshot of " + workspace, () -> {
            if (snapshots.saved() == null) {
                snapshots.save(snapshots.take(false, (done, total) -> {
                    progress.files(done, total);
                    waiting.files(done, total);
                }));
            }
            return true;
        });
    }

    /**
     * Takes the snapshot before a turn.
     *
     * @param turn from 1, and higher than any before it
     * @param progress also hears of a {@link #prepare} that this has to wait for
     */
    public void beginTurn(int turn, SnapshotProgress progress) {
        expectTurn(progress);
        beginExpectedTurn(turn);
    }

    /** The first half of {@link #beginTurn}: the snapshot. It binds to nothing, so no turn need follow. */
    public void expectTurn(SnapshotProgress progress) {
        waiting = progress;
        try {
            write("take a snapshot of " + workspace, () -> {
                refuseDuringTurn();
                snapshots.save(snapshots.take(false, progress));
                return true;
            });
        } finally {
            waiting = SnapshotProgress.NONE;
        }
    }

    /** The second half of {@link #beginTurn}: the turn starts from the snapshot that was just taken. */
    public void beginExpectedTurn(int turn) {
        write("begin turn " + turn, () -> begin(turn));
    }

    private boolean begin(int turn) throws IOException {
        refuseDuringTurn();
        if (turn < 1 || steps.turn(turn) != null) {
            throw new IOException("turn " + turn + " is not a new turn");
        }
        try {
            announce();
            Path top = top(workspace);
            steps.begin(turn, workspace, top == null ? "" : RawPaths.raw(top.relativize(workspace)), shared());
            heartbeat = TurnHeartbeat.start(store);
            return true;
        } finally {
            if (heartbeat == null) {
                close();
            }
        }
    }

    /** Takes the snapshot after the running turn. If that fails, the turn is closed as interrupted on the next write. */
    public Changes endTurn() {
        return changes(write("take a snapshot of " + workspace, () -> {
            StepLog.BegunTurn open = steps.open();
            try {
                if (open == null) {
                    throw new IOException(
                            heartbeat == null ? "no turn is running" : "the earlier snapshots were removed");
                }
                end(open, false);
            } finally {
                close();
            }
            return open.number();
        }));
    }

    private void end(StepLog.BegunTurn open, boolean interrupted) throws IOException {
        SnapshotNode start = snapshots.saved();
        if (start == null) {
            List<UncoveredPath> all = List.of(new UncoveredPath(".", UncoveredPath.Reason.UNREADABLE));
            steps.end(open.number(), new SnapshotDelta(List.of(), all), true, false, Set.of());
            return;
        }
        SnapshotNode end = snapshots.take(true, SnapshotProgress.NONE);
        SnapshotDelta delta = SnapshotDelta.between(start, end);
        Set<String> late = interrupted ? TurnHeartbeat.after(store, end, VersionMove.files(delta.moves())) : Set.of();
        // The step comes first: until it is written, the saved snapshot must remain the turn's start.
        steps.end(open.number(), delta, interrupted, shared(), late);
        snapshots.save(end);
    }

    private void announce() throws IOException {
        marker = options.markers() == null ? null : TurnMarker.place(options.markers(), workspace);
    }

    private boolean shared() {
        TurnMarker own = marker;
        return own != null && own.shared();
    }

    /** Closes a turn or an undo that a crash left open. Every call that writes does this first. */
    public void recover() {
        write("close an interrupted turn", () -> true);
    }

    /** Whether any turn has ended. */
    public boolean hasTurns() {
        return read().hasTurns();
    }

    /** The turns that have ended, in order. */
    public List<RecordedTurn> turns() {
        return read().turns().stream().map(this::describe).toList();
    }

    /** The turn that has begun and not ended: it is running, or its process died. */
    public OptionalInt openTurn() {
        StepLog.BegunTurn open = read().open();
        return open == null ? OptionalInt.empty() : OptionalInt.of(open.number());
    }

    private RecordedTurn describe(EndedTurn turn) {
        int changed = VersionMove.files(turn.delta().moves()).size();
        int reverted = steps.reverted(turn.number()).size();
        Instant began = turn.start().began();
        return new RecordedTurn(
                turn.number(), began, turn.ended(), turn.interrupted(), turn.shared(), changed, reverted);
    }

    /** Where the workspace really was during a turn that has ended. */
    public Path workspace(int turn) {
        return Path.of(ended(turn).start().workspace());
    }

    /** What one turn did, whether or not it was undone. */
    public Changes changes(int turn) {
        EndedTurn ended = ended(turn);
        return changes(ended.delta().moves(), steps.reverted(turn), List.of(ended));
    }

    /** The net effect of all turns, undos and redos. A file that no turn touched is left out. */
    public Changes changes() {
        return changes(read().net(), Set.of(), steps.turns());
    }

    private Changes changes(List<VersionMove> moves, Set<String> reverted, List<EndedTurn> turns) {
        Differ differ = new Differ(store, steps.prefix(), moves);
        Map<String, UncoveredPath> uncovered = new TreeMap<>();
        turns.forEach(turn -> turn.delta().uncovered().forEach(each -> uncovered.put(each.path(), each)));
        List<FileChange> files = FileTasks.attempt("compare the snapshots", () -> differ.files(reverted));
        List<RecordedTurn> recorded = turns.stream().map(this::describe).toList();
        return new Changes(differ, files, List.copyOf(uncovered.values()), recorded);
    }

    /** Takes back the latest turn that has a change left, so that repeated calls walk back. */
    public RestoreResult undo(boolean force) {
        return restore("undo", () -> {
            int turn = undoPlanner.turnToUndo();
            return turn == 0
                    ? new RestoreResult(RestoreResult.RestoreStatus.NOTHING, 0, List.of(), List.of(), List.of())
                    : undoPlanner.undo(ended(turn), null, force);
        });
    }

    /**
     * Takes back a turn, or some of its files. If a file has changed since, nothing is written unless forced; what force
     * overwrites is stored, and a redo brings it back. Of an interrupted turn, a file counts as changed since if it was
     * written after the turn's last sign of life.
     *
     * @param paths files or folders that the turn changed, or none for all; either name of a rename stands for both
     */
    public RestoreResult undo(int turn, Collection<String> paths, boolean force) {
        return restore("undo turn " + turn, () -> undoPlanner.undo(ended(turn), choose(turn, paths), force));
    }

    /** Takes back the latest undo that is not redone. */
    public RestoreResult redo(boolean force) {
        return restore("redo", () -> undoPlanner.redoLatest(force));
    }

    /** Puts back a turn's reverted files, or some of them, chosen as for {@link #undo(int, Collection, boolean)}. */
    public RestoreResult redo(int turn, Collection<String> paths, boolean force) {
        return restore("redo turn " + turn, () -> undoPlanner.redo(ended(turn).number(), choose(turn, paths), force));
    }

    private @Nullable Set<String> choose(int turn, Collection<String> paths) {
        return paths.isEmpty() ? null : changes(turn).rawPaths(paths);
    }

    private RestoreResult restore(String task, PrivateFiles.FileWork<RestoreResult> work) {
        return write(task, () -> {
            refuseDuringTurn();
            try {
                // Another session's running turn will find these writes among its own.
                announce();
                return work.run();
            } finally {
                close();
            }
        });
    }

    /** The reverts and redos since {@link #markReported}. An undo that was redone in between is not among them. */
    public List<UnreportedRevert> unreportedReverts() {
        return read().unreportedReverts();
    }

    /** Records that the agent has been told. */
    public void markReported() {
        FileTasks.attempt("record what the agent was told", () -> {
            if (!unreportedReverts().isEmpty()) {
                steps.reported();
            }
            return true;
        });
    }

    /** Stops telling other sessions that a turn is running. A turn that is still open counts as interrupted. */
    @Override
    public void close() {
        TurnMarker own = marker;
        TurnHeartbeat beating = heartbeat;
        marker = null;
        heartbeat = null;
        if (beating != null) {
            beating.stop();
        }
        if (own != null) {
            own.remove();
        }
    }

    private void refuseDuringTurn() throws IOException {
        if (heartbeat != null) {
            throw new IOException("a turn is running");
        }
    }

    private EndedTurn ended(int turn) {
        EndedTurn ended = read().turn(turn);
        if (ended == null) {
            boolean open = openTurn().equals(OptionalInt.of(turn));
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

    private StepLog read() {
        return FileTasks.attempt("read the snapshots", steps::refresh);
    }

    private <T> T write(String task, PrivateFiles.FileWork<T> work) {
        return FileTasks.attempt(task, () -> {
            try {
                writing.lockInterruptibly();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("it was interrupted");
            }
            try {
                StepLog.BegunTurn open = steps.refresh().open();
                if (!store.exists()) {
                    snapshots.forget();
                }
                undoPlanner.recordInterrupted();
                if (open != null && heartbeat == null) {
                    snapshots.forget();
                    end(open, true);
                }
                return work.run();
            } finally {
                writing.unlock();
            }
        });
    }
}
