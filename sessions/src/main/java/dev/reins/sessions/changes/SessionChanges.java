package dev.reins.sessions.changes;

import static java.util.Objects.requireNonNull;

import dev.reins.changes.Ledger;
import dev.reins.changes.LineRequest;
import dev.reins.changes.RestoreRequest;
import dev.reins.changes.RestoreResult;
import dev.reins.client.model.Prompt;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.undo.Ledgers;
import dev.reins.store.history.SavedSession;
import dev.reins.store.history.Sender;
import dev.reins.store.history.TurnStart;
import dev.reins.store.input.UsageException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A saved session's changes, whether or not it is live. They are read in this process, and written by the session's owner if it has one.
 * Every method may block, and any thread may call it.
 */
public final class SessionChanges {
    private final Workbench workbench;
    private final SavedSession saved;
    private final Path workspace;
    private final @Nullable SessionController live;
    private @Nullable Ledger ledger;

    /** {@code workspace} is where its files are now, and {@code live} is null unless it is open. */
    public SessionChanges(Workbench workbench, SavedSession saved, Path workspace, @Nullable SessionController live) {
        this.workbench = workbench;
        this.saved = saved;
        this.workspace = workspace;
        this.live = live;
    }

    public static SessionChanges of(Workbench workbench, SessionController live) {
        return of(workbench, live.saved(), live);
    }

    public static SessionChanges of(Workbench workbench, SavedSession saved, @Nullable SessionController live) {
        return new SessionChanges(workbench, saved, Path.of(saved.header().cwd()), live);
    }

    public Workbench workbench() {
        return workbench;
    }

    public SavedSession saved() {
        return saved;
    }

    public Path workspace() {
        return workspace;
    }

    /** Null unless it is open. */
    public @Nullable SessionController live() {
        return live;
    }

    /** For reading. A session that takes no snapshots now may have some from before. */
    public synchronized Ledger ledger() {
        if (ledger == null) {
            ledger =
                    takesSnapshots() ? requireNonNull(live).snapshots() : new Ledgers(workbench).read(saved, workspace);
        }
        return ledger;
    }

    /** As {@link #ledger}, where it is a failure that the session neither has snapshots nor takes them. */
    public Ledger requireLedger() {
        if (!ledger().hasTurns() && !takesSnapshots()) {
            return live != null ? live.snapshots() : new Ledgers(workbench).require(saved);
        }
        return ledger();
    }

    private boolean takesSnapshots() {
        return live != null && live.status().whyNoSnapshots() == null;
    }

    public RestoreResult restore(RestoreRequest request) {
        return live != null ? live.restore(request) : new Ledgers(workbench).restore(saved, workspace, request);
    }

    RestoreResult restoreLines(LineRequest request) {
        return live != null
                ? live.restoreLines(request)
                : new Ledgers(workbench).restoreLines(saved, workspace, request);
    }

    /** Its prompts, each with the place just before it. It fails while a turn runs. */
    public List<TurnStart> turnStarts() {
        requireIdle();
        return workbench.history().turnStarts(saved);
    }

    /** Throws for a live session whose files are on another machine. */
    public void requireLocalWorkspace() {
        if (live != null && !live.outline().localWorkspace()) {
            throw new UsageException("The session's workspace is on another machine.");
        }
    }

    /** Throws while a turn runs. */
    public void requireIdle() {
        if (live != null) {
            live.status().requireIdle();
        }
    }

    /** Notes in a live session's conversation what was done with its changes. */
    public void addNotice(String text) {
        if (live != null) {
            live.addNotice(text);
        }
    }

    /** Sends or queues a prompt that Reins has written. It may quote code, so it mentions no file. */
    public static void send(SessionController session, String prompt) {
        session.start();
        session.prompts().send(Prompt.of(prompt), false, Sender.PROGRAM);
    }
}
