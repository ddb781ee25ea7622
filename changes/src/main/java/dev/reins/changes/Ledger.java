package dev.reins.changes;

import static java.util.Objects.requireNonNull;

import dev.reins.changes.StepLog.BegunTurn;
import dev.reins.changes.StepLog.EndedTurn;
import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;

/**
 * One session's record of what its turns did to a workspace, with undo and redo.
 *
 * <p>Any thread may call it. Calls that write take turns, and the caller sees to it that only one process writes to a
 * store at a time. Calls that only read never wait for a snapshot, and work while another process writes. Interrupting a
 * thread ends its snapshot. Every failure is a {@link ChangesException}. Paths are as in {@link FileChange}.
 */
public final class Ledger implements AutoCloseable {
    private final SnapshotStore store;
    private final Path workspace;
    private final StepLog steps;
    private final ChangeReader reader;
    private final TurnRecorder recorder;
    private final TurnRestorer restorer;
    private final LineRestorer lineRestorer;
    private final long maxFileBytes;
    private final ReentrantLock writing = new ReentrantLock();
    /** Hears of a {@link #prepare} that a turn is waiting for. */
    private volatile SnapshotProgress waiting = SnapshotProgress.NONE;

    private Ledger(Path store, Path workspace, LedgerOptions options) {
        this.store = new SnapshotStore(store.toAbsolutePath(), options.env());
        this.workspace = PrivateFiles.realPath(workspace);
        steps = new StepLog(store, options.clock());
        reader = new ChangeReader(this.store, steps, this.workspace);
        recorder = new TurnRecorder(this.store, steps, this.workspace, options);
        restorer = new TurnRestorer(reader, this.store, steps, options.sharedFolder(this.store));
        lineRestorer = new LineRestorer(reader, this.store, steps, options.sharedFolder(this.store));
        maxFileBytes = options.maxFileBytes();
    }

    /** Opens a store, which need not exist. Nothing is written and no process is started until a call needs it. */
    public static Ledger open(Path store, Path workspace, LedgerOptions options) {
        return new Ledger(store, workspace, options);
    }

    /** A number that grows with each turn, undo and redo in a store, whichever process does it. It reads no file. */
    public static long revision(Path store) {
        return StepLog.fileIn(store).toFile().length();
    }

    /** When a turn, an undo or a redo was last recorded in a store; 1970 if none was. */
    public static Instant lastWritten(Path store) {
        return Instant.ofEpochMilli(StepLog.fileIn(store).toFile().lastModified());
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
        return CoveredFolder.repositoryTop(PrivateFiles.realPath(folder)) != null;
    }

    /**
     * Spares the first snapshot of a new worktree most of its work. Call it when git has just checked the worktree out, before
     * anything else is put there. A failure is passed over.
     */
    public static void noteCheckout(Path worktree, LedgerOptions options) {
        Path shared = options.shared();
        try {
            if (shared != null) {
                CoveredFolder folder = new CoveredFolder(worktree.toRealPath(), CoveredFolder.Rules.REPOSITORY);
                new FolderSnapshots(folder, 0, new SnapshotStore(shared, options.env()), options).offerCheckout();
            }
        } catch (IOException e) {
            // The snapshot reads the index itself.
        }
    }

    /** Gives a store that has no turns those of another, up to {@code lastTurn}. Their content is linked, not copied. */
    public void inherit(Path other, int lastTurn) {
        write("take over the earlier snapshots", () -> {
            if (steps.lastTurn() == 0 && revision(other) > 0) {
                byte[] lines = InheritedSteps.upTo(other, lastTurn);
                store.create();
                store.linkPacksOf(other);
                FileTasks.replace(StepLog.fileIn(store.folder()), lines);
            }
            return true;
        });
    }

    /** Takes the slow first snapshot ahead of time. */
    public void prepare(SnapshotProgress progress) {
        write("take a snapshot of " + workspace, () -> {
            recorder.prepare((done, total) -> {
                progress.files(done, total);
                waiting.files(done, total);
            });
            return true;
        });
    }

    /** The untracked files and folders that the latest snapshot had no room for. It waits for one that is being taken. */
    public List<UncoveredPath> leftOut() {
        return write("read the snapshot", recorder::leftOut);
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
                recorder.expect(progress);
                return true;
            });
        } finally {
            waiting = SnapshotProgress.NONE;
        }
    }

    /** The second half of {@link #beginTurn}: the turn starts from the snapshot that was just taken. */
    public void beginExpectedTurn(int turn) {
        write("begin turn " + turn, () -> {
            recorder.begin(turn);
            return true;
        });
    }

    /**
     * Says when one of the agent's tools could write, in place of what was said of it before. Like the next two, it does nothing
     * between turns.
     */
    public void toolRan(String id, List<ToolSpan> spans) {
        RunningTurn turn = recorder.running();
        if (turn != null) {
            turn.evidence.toolRan(id, spans);
        }
    }

    /**
     * Keeps these files as they are now, covered or not. Called before and after a tool that names them, it tells the tool's change
     * from others to the same file. It starts no process, and waits for no snapshot.
     */
    public void lookAt(Collection<Path> files) {
        RunningTurn turn = recorder.running();
        if (turn != null) {
            files.forEach(file -> ToolWriteTimes.places(file).forEach(turn.watch::look));
        }
    }

    /** As {@link #lookAt} for all that is covered, before and after a command. It takes a snapshot. */
    public void lookAtAll() {
        RunningTurn turn = recorder.running();
        locked("take a snapshot of " + workspace, () -> {
            if (turn != null && turn.equals(recorder.running()) && store.exists()) {
                turn.scan();
            }
            return true;
        });
    }

    /** Takes the snapshot after the running turn. If that fails, the turn is closed as interrupted on the next write. */
    public Changes endTurn() {
        return changes(write("take a snapshot of " + workspace, recorder::end));
    }

    /** Closes a turn or an undo that a crash left open. Every call that writes does this first. */
    public void recover() {
        write("close an interrupted turn", () -> true);
    }

    /** Whether any turn has ended. */
    public boolean hasTurns() {
        return reader.read().hasTurns();
    }

    /** The turns that have ended, in order. */
    public List<RecordedTurn> turns() {
        return reader.read().turns().stream().map(reader::describe).toList();
    }

    /** Whether any undo has not been redone. */
    public boolean canRedo() {
        return !reader.read().partialReverts().isEmpty()
                || steps.turns().stream()
                        .anyMatch(turn -> !steps.reverted(turn.number()).isEmpty());
    }

    /** The turn that has begun and not ended: it is running, or its process died. */
    public OptionalInt openTurn() {
        BegunTurn open = reader.read().open();
        return open == null ? OptionalInt.empty() : OptionalInt.of(open.number());
    }

    /** How many lines of the store's record cannot be read. Each costs at most one turn or one undo. */
    public int damagedLines() {
        return reader.read().damagedLines();
    }

    /** Where the workspace really was during a turn that has ended. */
    public Path workspace(int turn) {
        return workspace.resolve(reader.ended(turn).start().workspace());
    }

    /** Where a file is that a change names. */
    public Path locate(String path) {
        return RawPaths.locate(reader.latestWorkspace(), RawPaths.fromText(path));
    }

    /** Whether any turn has seen this file, or one in this folder, change. No process is started. */
    public boolean sawChange(String path) {
        var place = Changes.rawPaths(List.of(path));
        return reader.read().turns().stream()
                .flatMap(turn -> turn.outcome().moves().stream())
                .anyMatch(each -> RawPaths.within(each.path(), place));
    }

    /** Where the files are that git ignored when a turn changed them. */
    public Set<Path> ignoredFiles() {
        Set<Path> files = new HashSet<>();
        for (EndedTurn turn : reader.read().turns()) {
            turn.outcome().moves().stream()
                    .filter(TurnMove::withheld)
                    .forEach(each -> files.add(RawPaths.locate(workspace(turn.number()), each.path())));
        }
        return files;
    }

    /** What one turn did, whether or not it was undone. */
    public Changes changes(int turn) {
        return reader.changes(turn);
    }

    /** The same for several turns, at the cost of their changes rather than of their number. */
    public List<Changes> changesOfEach(List<RecordedTurn> turns) {
        return reader.changes(
                turns.stream().map(turn -> reader.ended(turn.number())).toList());
    }

    /** The net effect of all turns, undos and redos, without what anyone else did to the same files. */
    public Changes changes() {
        return reader.sessionChanges();
    }

    /**
     * Undoes or redoes. A file that has been edited since is merged. If that fails, or if the agent's work in it is in doubt,
     * nothing is written unless forced.
     */
    public RestoreResult restore(RestoreRequest request) {
        String task = (request.isUndo() ? "undo" : "redo") + (request.turn() == null ? "" : " turn " + request.turn());
        return write(task, () -> {
            recorder.refuseDuringTurn();
            if (request.direction() == RestoreRequest.Direction.REWIND) {
                return new TurnRewinder(reader, store, steps, restorer, lineRestorer)
                        .rewind(requireNonNull(request.turn()), request);
            }
            RestoreResult ofLines = request.isUndo() ? null : lineRestorer.redo(request);
            if (ofLines != null) {
                return ofLines;
            }
            UndoPlanner planner = new UndoPlanner(steps, reader);
            UndoPlanner.Selection chosen = planner.select(request);
            if (chosen != null) {
                return restorer.restore(chosen, request);
            }
            List<EndedTurn> turns = request.isUndo() ? steps.turns() : List.of();
            return RestoreResult.nothing(0, turns.isEmpty() ? List.of() : planner.left(turns.getLast()), List.of());
        });
    }

    /** Takes back some lines, or puts them back. If they have been edited since, nothing is written. The result names no turn. */
    public RestoreResult restoreLines(LineRequest request) {
        return write((request.isUndo() ? "revert lines of " : "restore lines of ") + request.path(), () -> {
            recorder.refuseDuringTurn();
            return lineRestorer.restore(review(request.scope()), request);
        });
    }

    public ChangeReview review(ReviewScope scope) {
        return new ChangeReview(reader, scope, maxFileBytes);
    }

    /**
     * Plans a commit of the agent's changes that are still in the files and not yet in {@code HEAD}.
     *
     * @param except files or folders to leave out, from the repository's top; one that holds no file of the session's is refused
     */
    public CommitPlan planCommit(CommitPlan.MixedFiles mixed, List<String> except) {
        return FileTasks.attempt("commit", () -> CommitPlanner.plan(reader, mixed, except));
    }

    /** The reverts and redos since {@link #markReported}. An undo that was redone in between is not among them. */
    public List<UnreportedRevert> unreportedReverts() {
        return reader.read().unreportedReverts();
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

    /** Lets go of the latest snapshot. A turn that is still open counts as interrupted. */
    @Override
    public void close() {
        recorder.stop();
        if (writing.tryLock()) {
            try {
                recorder.release();
            } catch (IOException e) {
                // The store is tidied when it is next written.
            } finally {
                writing.unlock();
            }
        }
    }

    /** Does work after closing whatever a crash has left open. */
    private <T> T write(String task, PrivateFiles.FileWork<T> work) {
        return locked(task, () -> {
            steps.refresh();
            restorer.recordInterrupted();
            recorder.recover();
            return work.run();
        });
    }

    private <T> T locked(String task, PrivateFiles.FileWork<T> work) {
        return FileTasks.attempt(task, () -> {
            try {
                writing.lockInterruptibly();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("it was interrupted");
            }
            try {
                return work.run();
            } finally {
                writing.unlock();
            }
        });
    }
}
