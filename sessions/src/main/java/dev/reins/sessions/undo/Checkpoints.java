package dev.reins.sessions.undo;

import dev.reins.automation.report.ChangeText;
import dev.reins.changes.Changes;
import dev.reins.changes.ChangesException;
import dev.reins.changes.Ledger;
import dev.reins.changes.LineRequest;
import dev.reins.changes.RestoreRequest;
import dev.reins.changes.RestoreResult;
import dev.reins.changes.UncoveredPath;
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
import dev.reins.store.history.JournalHeader;
import dev.reins.store.history.RevertNote;
import dev.reins.store.history.UserContent;
import dev.reins.store.input.UsageException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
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
    public record RunningSnapshot(Instant start, int done, int total) {
        public Duration elapsed() {
            return Duration.between(start, Instant.now());
        }

        public String words() {
            return "Taking a snapshot for undo" + (total == 0 ? "" : ": " + done + " of " + Words.count(total, "file"));
        }
    }

    /**
     * What the snapshots have to know of a session.
     *
     * @param directories its additional ones
     * @param isNewCopy whether it is just being forked or handed over
     * @param tellsAgent whether the prompt after an undo gets a note on it
     * @param reportsNoTools whether its agent reports no tool calls by design, as one on a terminal does
     * @param headless whether it runs without a window, so that its notices may not be shown
     */
    public record SessionTraits(
            List<Path> directories, boolean isNewCopy, boolean tellsAgent, boolean reportsNoTools, boolean headless) {}

    private final Session session;
    private final Journal journal;
    private final Ledger ledger;
    private final ToolTracker tools;
    private final Workbench workbench;
    private final SessionTraits traits;
    private volatile @Nullable Thread preparing;
    private volatile @Nullable RunningSnapshot underway;
    private volatile @Nullable Changes latest;
    /** What the user has been told that the snapshots leave out. */
    private final Set<UncoveredPath> named = ConcurrentHashMap.newKeySet();

    // The hooks' own, which are called one at a time.
    private int expected;
    private int failed;
    private boolean begun;
    private boolean noted;

    private Checkpoints(Session session, Journal journal, SessionTraits traits, Workbench workbench) {
        this.session = session;
        this.journal = journal;
        this.workbench = workbench;
        Path workspace = session.setup().cwd();
        ledger = new Ledgers(workbench).open(journal.id(), workspace, traits.directories());
        tools = new ToolTracker(ledger, workspace, workbench.environment().userHome());
        this.traits = traits;
    }

    /** Has snapshots taken from the next turn on. The caller holds the saved session's lock. */
    public static Checkpoints of(Session session, Journal journal, SessionTraits traits, Workbench workbench) {
        Checkpoints checkpoints = new Checkpoints(session, journal, traits, workbench);
        checkpoints.inheritTurns();
        session.addHook(checkpoints);
        session.observeTools(checkpoints.tools);
        return checkpoints;
    }

    /** A fork or a hand-over starts with the original's snapshots, as it does with the original's conversation. */
    private void inheritTurns() {
        JournalHeader.Origin origin = journal.origin();
        if (origin != null && traits.isNewCopy()) {
            try {
                ledger.inherit(workbench.history().snapshots(origin.session()), session.turnNumber());
            } catch (ChangesException e) {
                workbench.warn("The earlier turns can be undone only in the original session. " + e.getMessage() + ".");
            }
        }
    }

    /** Starts the slow first snapshot, while a person is still typing. */
    public void prepare() {
        preparing = Threads.daemon("reins-snapshot", () -> {
            try {
                ledger.prepare((_, _) -> {});
                nameLeftOut();
            } catch (ChangesException ignored) {
                // The first turn tries again, and warns.
            }
        });
    }

    private void nameLeftOut() {
        List<UncoveredPath> news = ledger.leftOut().stream().filter(named::add).toList();
        boolean overBudget = news.stream().anyMatch(path -> path.reason() == UncoveredPath.Reason.OVER_BUDGET);
        String remedy = overBudget ? " Have git ignore or track that, or raise snapshots.max_untracked_mb." : "";
        Consumer<String> tell = traits.headless() ? workbench::warn : session::addNotice;
        ChangeText.notCovered(news).forEach(text -> tell.accept(text + remedy));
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
    public RestoreResult restore(RestoreRequest request) {
        return betweenTurns(
                () -> Ledgers.restore(ledger, request, session::turnNumber),
                done -> RestoreText.outcome(request, done));
    }

    /** As {@link #restore}, for single lines. */
    public RestoreResult restoreLines(LineRequest request) {
        return betweenTurns(() -> ledger.restoreLines(request), done -> RestoreText.outcome(request, done));
    }

    private RestoreResult betweenTurns(Supplier<RestoreResult> restore, Function<RestoreResult, String> notice) {
        Activity activity = session.state().activity();
        if (activity == Activity.RUNNING || activity == Activity.NEEDS_USER || underway != null) {
            throw new UsageException("Files cannot be reverted or restored during a turn. Wait for it, or stop it.");
        }
        RestoreResult restored = restore.get();
        if (restored.status() == RestoreResult.RestoreStatus.DONE) {
            latest = null;
            session.addNotice(notice.apply(restored));
        }
        return restored;
    }

    @Override
    public Prompt beforePrompt(Session session, int turn, Prompt prompt) {
        expect(turn);
        tools.expectTurn();
        List<UnreportedRevert> unreported = !traits.tellsAgent() || failed == turn || UserContent.isCommand(prompt)
                ? List.of()
                : ledger.unreportedReverts();
        noted = !unreported.isEmpty();
        if (!noted) {
            return prompt;
        }
        List<Content> content = new ArrayList<>(prompt.content());
        content.add(new Content.Text(RevertNote.of(unreported, turn)));
        return new Prompt(content);
    }

    private void expect(int turn) {
        Instant start = Instant.now();
        underway = new RunningSnapshot(start, 0, 0);
        expected = 0;
        failed = 0;
        try {
            ledger.expectTurn((done, total) -> underway = new RunningSnapshot(start, done, total));
            expected = turn;
            nameLeftOut();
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
        } finally {
            tools.turnBegan(traits.reportsNoTools());
        }
    }

    @Override
    public void afterPrompt(Session session, int turn, TurnResult result) {
        tools.turnEnded();
        if (!begun) {
            return;
        }
        begun = false;
        underway = new RunningSnapshot(Instant.now(), 0, 0);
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
    }

    private void tell(Changes changes) {
        if (!changes.files().isEmpty()) {
            session.addNotice(ChangeText.line(changes));
        }
        ChangeText.others(changes).forEach(session::addNotice);
        if (!changes.files().isEmpty() || !changes.uncovered().isEmpty()) {
            ChangeText.caveats(changes).forEach(session::addNotice);
        }
    }

    /** An interrupt means that the prompt was withdrawn. */
    private void fail(int turn, ChangesException failure) {
        failed = turn;
        if (!Thread.currentThread().isInterrupted()) {
            workbench.warn("This turn may have no diff and no undo. " + failure.getMessage() + ".");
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
        tools.close();
        ledger.close();
    }
}
