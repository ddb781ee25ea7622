package dev.reins.sessions.undo;

import dev.reins.changes.ChangesException;
import dev.reins.changes.Ledger;
import dev.reins.changes.LedgerOptions;
import dev.reins.changes.LineRequest;
import dev.reins.changes.RecordedTurn;
import dev.reins.changes.RestoreRequest;
import dev.reins.changes.RestoreResult;
import dev.reins.client.conventions.Words;
import dev.reins.client.failure.AcpException;
import dev.reins.client.system.Subprocess;
import dev.reins.sessions.Workbench;
import dev.reins.store.history.History;
import dev.reins.store.history.JournalHeader;
import dev.reins.store.history.RestoredSession;
import dev.reins.store.history.SavedSession;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.settings.SnapshotSettings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Finds the snapshots of sessions, and says where they are taken. */
public record Ledgers(Workbench workbench) {

    /** Why no snapshots are taken in a workspace, and how to have them; null if they are. */
    public @Nullable String whyOff(Path workspace) {
        return switch (workbench.settings().snapshots().mode()) {
            case ALWAYS ->
                Ledger.inRepository(workspace) || hasGit() ? null : "They need git, which is not on the PATH.";
            case OFF -> "Snapshots are turned off in the settings.";
            case GIT ->
                Ledger.inRepository(workspace)
                        ? null
                        : "The workspace is not in a git repository. To have snapshots there too, set"
                                + " \"snapshots\": {\"mode\": \"always\"}.";
        };
    }

    private boolean hasGit() {
        return Subprocess.findProgram("git", workbench.environment().env().getOrDefault("PATH", "")) != null;
    }

    /** A saved session's snapshots, to read. A turn that a crash left open is closed first. */
    public Ledger read(SavedSession session) {
        return read(session, Path.of(session.header().cwd()));
    }

    /** The same, for a workspace that may have moved. */
    public Ledger read(SavedSession session, Path workspace) {
        Ledger ledger = open(session.id(), workspace, List.of());
        if (ledger.openTurn().isPresent()) {
            try {
                workbench.history().unlessOpen(session, () -> {
                    ledger.recover();
                    return true;
                });
            } catch (ChangesException e) {
                workbench.warn(String.valueOf(e.getMessage()));
            }
        }
        if (ledger.damagedLines() > 0) {
            workbench.warn("The snapshots of the session " + session.shortId() + " have "
                    + Words.count(ledger.damagedLines(), "damaged line") + ", so a turn or an undo may be missing.");
        }
        return ledger;
    }

    /** As {@link #read}, where having none is a failure. */
    public Ledger require(SavedSession session) {
        Ledger ledger = read(session);
        if (!ledger.hasTurns()) {
            String why = ledger.openTurn().isPresent()
                    ? "Its first turn has not ended."
                    : whyOff(Path.of(session.header().cwd()));
            String usual = workbench.settings().storage().maxBytes() == null
                    ? "They are taken at each turn, and need git on the PATH."
                    : "They may have been dropped to stay within storage.max_size_gb.";
            throw new AcpException(
                    "The session " + session.shortId() + " has no snapshots. " + (why != null ? why : usual));
        }
        return ledger;
    }

    /** Undoes or redoes in a saved session. It fails if the session is open. */
    public RestoreResult restore(SavedSession session, RestoreRequest request) {
        return restore(session, Path.of(session.header().cwd()), request);
    }

    /** The same, for a workspace that may have moved. */
    public RestoreResult restore(SavedSession session, Path workspace, RestoreRequest request) {
        History history = workbench.history();
        IntSupplier latestTurn = () -> {
            RestoredSession past = history.readQuietly(session.id());
            return past == null ? 0 : past.playback().turnNumber();
        };
        return writeClosed(session, workspace, ledger -> restore(ledger, request, latestTurn));
    }

    /** As {@link #restore(SavedSession, Path, RestoreRequest)}, for single lines. */
    public RestoreResult restoreLines(SavedSession session, Path workspace, LineRequest request) {
        return writeClosed(session, workspace, ledger -> ledger.restoreLines(request));
    }

    private RestoreResult writeClosed(SavedSession session, Path workspace, Function<Ledger, RestoreResult> work) {
        RestoreResult result =
                workbench.history().unlessOpen(session, () -> work.apply(open(session.id(), workspace, List.of())));
        if (result == null) {
            throw new AcpException(
                    "The session " + session.shortId()
                            + " is open in a Reins that this one cannot attach to. Use /undo and /redo there, or wait until it has ended.");
        }
        return result;
    }

    /** {@code latestTurn} gives the number of the session's latest turn, whether or not that has snapshots. */
    static RestoreResult restore(Ledger ledger, RestoreRequest request, IntSupplier latestTurn) {
        if (request.isUndo() && request.turn() == null && request.paths().isEmpty()) {
            requireNoTurnSkipped(ledger, latestTurn.getAsInt());
        }
        return ledger.restore(request);
    }

    /** Whoever undoes "the last turn" must not get an earlier one because the last has no snapshots. */
    private static void requireNoTurnSkipped(Ledger ledger, int latestTurn) {
        ledger.recover();
        int expected = latestTurn;
        int skipped = 0;
        for (RecordedTurn each : ledger.turns().reversed()) {
            skipped = skipped == 0 && each.number() < expected ? expected : skipped;
            expected = each.number() - 1;
            if (each.undoable() > 0) {
                if (skipped == 0) {
                    return;
                }
                String advice = "To undo turn " + each.number() + " all the same, give its number";
                throw new ChangesException(
                        "Turn " + skipped + " has no snapshots, so nothing was undone. " + advice, null);
            }
        }
    }

    /** The session that another is a copy of; null if there is none, or it was deleted. */
    public @Nullable SavedSession original(JournalHeader.@Nullable Origin origin) {
        return origin == null ? null : workbench.history().describe(origin.session());
    }

    Ledger open(String sessionId, Path workspace, List<Path> directories) {
        return Ledger.open(workbench.history().snapshots(sessionId), workspace, options(directories));
    }

    /** See {@link Ledger#noteCheckout}. */
    public void noteCheckout(Path worktree) {
        Ledger.noteCheckout(worktree, options(List.of()));
    }

    LedgerOptions options(List<Path> directories) {
        ProcessEnvironment environment = workbench.environment();
        SnapshotSettings settings = workbench.settings().snapshots();
        Map<String, String> env = new HashMap<>(environment.env());
        env.putIfAbsent("HOME", environment.userHome().toString());
        return new LedgerOptions(
                LedgerOptions.Purpose.UNDO,
                directories,
                settings.maxFileBytes(),
                settings.maxUntrackedBytes(),
                environment.ownPaths(),
                workbench.history().sharedSnapshots(),
                env,
                environment.clock());
    }

    /** For snapshots in which every change is wanted, such as those of a batch's job. */
    public LedgerOptions patchOptions() {
        ProcessEnvironment environment = workbench.environment();
        return LedgerOptions.forPatch(
                environment.ownPaths(), workbench.history().sharedSnapshots(), environment.env(), environment.clock());
    }
}
