package dev.reins.sessions.host;

import static java.util.Objects.requireNonNull;

import dev.reins.agents.Agent;
import dev.reins.client.Session;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.Decision;
import dev.reins.client.model.Entry;
import dev.reins.client.model.UsageTotal;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.hooks.CommandHooks;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.undo.Checkpoints;
import dev.reins.sessions.undo.Ledgers;
import dev.reins.sessions.worktrees.EditedFiles;
import dev.reins.sessions.worktrees.UnsavedSessionLocks;
import dev.reins.sessions.worktrees.Worktrees;
import dev.reins.store.history.Journal;
import dev.reins.store.history.JournalHeader;
import dev.reins.store.history.PermissionRecord;
import dev.reins.store.history.SavedQueue;
import dev.reins.store.input.UsageException;
import dev.reins.store.masking.LiveMasker;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** A session that the agent has opened, with its journal, its snapshots and the user's hook commands. */
public final class OpenSession {
    /** The saved session of which the agent has yet to get a briefing. */
    final JournalHeader.@Nullable Origin briefingOf;
    /** Whether it has just come from another agent. */
    final boolean handedOver;

    /** For a rewound copy, the options that its original had in the end. */
    final List<ConfigOption> laterOptions;

    private final Session session;
    private final @Nullable Journal journal;
    /** A session that is resumed without being saved holds its journal all the same. */
    private final @Nullable Journal lock;

    private final int inherited;
    private final List<PermissionRecord> decisions;
    private volatile @Nullable Checkpoints checkpoints;
    private volatile String whyNoCheckpoints = "";
    private volatile @Nullable CommandHooks hooks;
    private volatile @Nullable UnsavedSessionLocks worktreeLocks;

    OpenSession(
            Session session,
            @Nullable Journal journal,
            boolean saves,
            int inherited,
            List<PermissionRecord> decisions,
            JournalHeader.@Nullable Origin briefingOf,
            boolean handedOver,
            List<ConfigOption> laterOptions) {
        this.session = session;
        this.lock = journal;
        this.journal = saves ? journal : null;
        this.inherited = inherited;
        this.decisions = new CopyOnWriteArrayList<>(decisions);
        this.briefingOf = briefingOf;
        this.handedOver = handedOver;
        this.laterOptions = laterOptions;
    }

    public Session session() {
        return session;
    }

    /** How many of its entries are from before it was opened. */
    public int inherited() {
        return inherited;
    }

    /** What people have answered in it, for a window that comes later. */
    List<PermissionRecord> decisions() {
        return List.copyOf(decisions);
    }

    void decided(Decision decision) {
        Decision.Action action = decision.action();
        if (action != null && decision.subject().equals("permission") && decision.by() == Decision.Decider.PERSON) {
            String call = action.entryId();
            List<Entry> entries = call == null ? session.state().entries() : List.of();
            String after = call != null
                    ? call
                    : entries.isEmpty() ? "" : entries.getLast().id();
            decisions.add(
                    new PermissionRecord(call, after, decision.title(), decision.granted(), action.optionKind(), null));
        }
    }

    /** Our id for it; null if nothing of it could be saved, or has been yet. */
    public @Nullable String savedId() {
        return journal != null && journal.isSaved() ? journal.id() : null;
    }

    /** As {@link #savedId}, once a reader would see the session as it is now. */
    public @Nullable String savedNow() {
        if (journal != null) {
            journal.flush();
        }
        return savedId();
    }

    /** What it has spent, by its journal; null if it has none. */
    @Nullable
    UsageTotal savedUsage() {
        return journal == null ? null : journal.usage();
    }

    @Nullable
    SavedQueue savedQueue() {
        return journal == null ? null : journal.queue();
    }

    /** Has a masker go on from where the journal ends. It is for a {@code Tap}, during which no record is added. */
    public void handOverMasking(LiveMasker masker) {
        if (journal != null) {
            journal.handOver(masker);
        }
    }

    /** Null if no snapshots are taken of it. */
    public @Nullable Checkpoints checkpoints() {
        return checkpoints;
    }

    /** As {@link #checkpoints}, where none is a {@link UsageException} that says why. */
    Checkpoints requireCheckpoints() {
        Checkpoints taken = checkpoints;
        if (taken == null) {
            throw new UsageException(requireNonNull(whyNoSnapshots()));
        }
        return taken;
    }

    @Nullable
    String whyNoSnapshots() {
        return checkpoints != null ? null : "This session has no snapshots. " + whyNoCheckpoints;
    }

    /** Adds what runs around its turns: the snapshots, its worktree's records, the helper and the hook commands. */
    void equip(SessionPlan plan, AgentProcess process, Face face, boolean snapshots, Workbench workbench) {
        if (snapshots) {
            takeSnapshots(plan, face, workbench);
        }
        if (plan.hasLocalWorkspace()) {
            followWorktree(workbench);
        }
        if (workbench.hasReloaded()) {
            process.renewRules(session, plan.cwd());
        }
        process.sideAgents.follow(session, face.hasPerson(), plan.request().save());
        // The hub that holds a room's agent owns its session, and runs the hooks.
        if (!workbench.settings().hooks().isEmpty()
                && !workbench.environment().env().containsKey(CommandHooks.INSIDE)
                && session.room().isEmpty()) {
            hooks = CommandHooks.follow(session, plan.agentName(process.agent()), this::savedNow, workbench);
        }
        if (face != Face.HEADLESS) {
            savedNow();
        }
        Checkpoints taken = checkpoints;
        if (taken != null && face.hasPerson()) {
            taken.prepare();
        }
    }

    private void followWorktree(Workbench workbench) {
        Path workspace = session.setup().cwd();
        Worktrees.SavedWorktree around = new Worktrees(workbench).around(workspace);
        if (around == null) {
            return;
        }
        session.observeTools(new EditedFiles(around.tree(), workspace));
        if (journal == null) {
            UnsavedSessionLocks locks = new UnsavedSessionLocks(around.tree());
            worktreeLocks = locks;
            session.tap(locks);
        }
    }

    private void takeSnapshots(SessionPlan plan, Face face, Workbench workbench) {
        Path workspace = session.setup().cwd();
        String why = !plan.hasLocalWorkspace()
                ? "Its workspace is remote. If that is on this machine too, use --local-workspace."
                : journal == null ? "It is not saved." : new Ledgers(workbench).whyOff(workspace);
        if (journal != null && why == null) {
            var traits = new Checkpoints.SessionTraits(
                    plan.spec().directories(),
                    plan.saved() != null && !plan.saved().id().equals(journal.id()),
                    plan.takesBriefing(),
                    plan.transport() instanceof Agent agent && agent.terminal().isPresent(),
                    face == Face.HEADLESS);
            checkpoints = Checkpoints.of(session, journal, traits, workbench);
        } else {
            whyNoCheckpoints = String.valueOf(why);
        }
    }

    /** Closes it on the agent too, if that can do it. */
    void close() {
        try {
            session.close();
        } finally {
            finish();
        }
    }

    /** Saves all and frees the session for others. Call it once no turn can be running. */
    void finish() {
        Checkpoints taken = checkpoints;
        if (taken != null) {
            taken.close();
        }
        UnsavedSessionLocks locks = worktreeLocks;
        if (locks != null) {
            locks.close();
        }
        closeJournal();
    }

    void closeJournal() {
        if (lock != null) {
            lock.close();
        }
    }

    /** Waits for the hook commands, which have a limit that counts from {@code sinceNanos}. */
    void finishHooks(long sinceNanos) {
        CommandHooks last = hooks;
        if (last != null) {
            last.finish(sinceNanos);
        }
    }
}
