package dev.reins.sessions.undo;

import dev.reins.automation.report.ChangeText;
import dev.reins.changes.Changes;
import dev.reins.changes.ChangesException;
import dev.reins.changes.Ledger;
import dev.reins.changes.RestoreResult;
import dev.reins.changes.UnreportedRevert;
import dev.reins.client.Hook;
import dev.reins.client.Session;
import dev.reins.client.conventions.Words;
import dev.reins.client.model.Activity;
import dev.reins.client.model.Content;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.TurnResult;
import dev.reins.client.system.Threads;
import dev.reins.sessions.Workbench;
import dev.reins.store.history.Journal;
import dev.reins.store.history.RevertNote;
import dev.reins.store.history.UserContent;
import dev.reins.store.input.UsageException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes a live session's snapshots around each turn, and undoes its work between turns. A snapshot that fails costs a
 * warning and never the prompt. Any thread may use it.
 */
public final class Checkpoints implements Hook, AutoCloseable {
    /**
     * A snapshot that the session is waiting for.
     *
     * @param total the files that have to be read; 0 while that is not known
     */
    public record RunningSnapshot(long startNanos, int done, int total) {
        public Duration elapsed() {
            return Duration.ofNanos(System.nanoTime() - startNanos);
        }

        public String words() {
            return "Taking a snapshot for undo" + (total == 0 ? "" : ": " + done + " of " + Words.count(total, "file"));
        }
    }

    private final Session session;
    private final Journal journal;
    private final Ledger ledger;
    private final Path workspace;
    private final Ledgers ledgers;
    private final boolean tellsAgent;
    private volatile @Nullable Thread preparing;
    private volatile @Nullable RunningSnapshot underway;
    private volatile @Nullable Changes latest;

    // The hooks' own, which are called one at a time.
    private int expected;
    private int failed;
    private boolean begun;
    private boolean noted;
    private boolean offered;

    private Checkpoints(Session session, Journal journal, Path workspace, boolean tellsAgent, Ledgers ledgers) {
        this.session = session;
        this.journal = journal;
        this.workspace = workspace;
        this.ledgers = ledgers;
        this.ledger = ledgers.open(journal.id(), workspace);
        this.tellsAgent = tellsAgent;
    }

    /**
     * Has snapshots taken from the next turn on. The caller holds the saved session's lock.
     *
     * @param tellsAgent whether the prompt after an undo gets a note on it
     */
    public static Checkpoints of(
            Session session, Journal journal, Path workspace, boolean tellsAgent, Workbench workbench) {
        Checkpoints checkpoints = new Checkpoints(session, journal, workspace, tellsAgent, new Ledgers(workbench));
        session.addHook(checkpoints);
        return checkpoints;
    }

    /** Starts the slow first snapshot, while a person is still typing. */
    public void prepare() {
        preparing = Threads.daemon("reins-snapshot", () -> {
            try {
                ledger.prepare((_, _) -> {});
            } catch (ChangesException ignored) {
                // The first turn tries again, and warns.
            }
        });
    }

    /** For reading. */
    public Ledger ledger() {
        return ledger;
    }

    public @Nullable RunningSnapshot underway() {
        return underway;
    }

    /** What the latest turn did; null while one runs, after an undo, and if it has no snapshots. */
    public @Nullable Changes latest() {
        return latest;
    }

    /** Undoes or redoes, and notes that in the conversation if it was done. */
    public RestoreResult rewind(RewindRequest request) {
        Activity activity = session.state().activity();
        if (activity == Activity.RUNNING || activity == Activity.NEEDS_USER || underway != null) {
            throw new UsageException("Files cannot be reverted or restored during a turn. Wait for it, or stop it.");
        }
        RestoreResult restored = request.on(ledger, session::turnNumber);
        if (restored.status() == RestoreResult.RestoreStatus.DONE) {
            latest = null;
            session.addNotice(request.outcome(restored));
        }
        return restored;
    }

    @Override
    public Prompt beforePrompt(Session session, int turn, Prompt prompt) {
        expect(turn);
        List<UnreportedRevert> unreported =
                !tellsAgent || failed == turn || UserContent.isCommand(prompt) ? List.of() : unreported();
        noted = !unreported.isEmpty();
        if (!noted) {
            return prompt;
        }
        List<Content> content = new ArrayList<>(prompt.content());
        content.add(new Content.Text(RevertNote.of(paths(unreported, true), paths(unreported, false))));
        return new Prompt(content);
    }

    /** The agent of a fork remembers the original's work, and has to hear what became of it. */
    private List<UnreportedRevert> unreported() {
        return ledger.hasTurns() ? ledger.unreportedReverts() : ledgers.unreportedReverts(journal.origin(), workspace);
    }

    private static List<String> paths(List<UnreportedRevert> unreported, boolean reverted) {
        return unreported.stream()
                .filter(each -> each.reverted() == reverted)
                .flatMap(each -> each.paths().stream())
                .distinct()
                .toList();
    }

    private void expect(int turn) {
        long start = System.nanoTime();
        underway = new RunningSnapshot(start, 0, 0);
        expected = 0;
        failed = 0;
        try {
            ledger.expectTurn((done, total) -> underway = new RunningSnapshot(start, done, total));
            expected = turn;
        } catch (ChangesException e) {
            fail(turn, e);
        } finally {
            underway = null;
        }
    }

    @Override
    public void turnBegan(Session session, int turn) {
        latest = null;
        if (expected != turn && failed != turn) {
            noted = false;
            expect(turn);
        }
        try {
            if (expected == turn) {
                // A turn that is in the snapshots alone reads as lost.
                journal.flush();
                ledger.beginExpectedTurn(turn);
                begun = true;
            }
        } catch (ChangesException e) {
            fail(turn, e);
        }
    }

    @Override
    public void afterPrompt(Session session, int turn, TurnResult result) {
        if (!begun) {
            return;
        }
        begun = false;
        underway = new RunningSnapshot(System.nanoTime(), 0, 0);
        try {
            Changes changes = ledger.endTurn();
            latest = changes;
            tell(changes);
            // After an error the agent may not have read the note, which is harmless to repeat.
            if (noted && !result.stopReason().equals(StopReason.ERROR)) {
                ledger.markReported();
            }
        } catch (ChangesException e) {
            fail(turn, e);
        } finally {
            underway = null;
        }
        if (!offered) {
            offered = true;
            ledgers.offerAsSeed(journal.id(), workspace);
        }
    }

    private void tell(Changes changes) {
        if (!changes.files().isEmpty()) {
            session.addNotice(ChangeText.line(changes));
        }
        if (!changes.files().isEmpty() || !changes.uncovered().isEmpty()) {
            ChangeText.caveats(changes).forEach(session::addNotice);
        }
    }

    /** An interrupt means that the prompt was withdrawn. */
    private void fail(int turn, ChangesException failure) {
        failed = turn;
        if (!Thread.currentThread().isInterrupted()) {
            ledgers.workbench().warn("This turn may have no diff and no undo. " + failure.getMessage() + ".");
        }
    }

    /** Gives up a snapshot that no turn waits for, and returns once nothing more is written. */
    @Override
    public void close() {
        Thread thread = preparing;
        if (thread != null) {
            thread.interrupt();
            Threads.join(thread, Duration.ofSeconds(5));
        }
        ledger.close();
    }
}
