package dev.reins.sessions.owner;

import static java.util.Objects.requireNonNull;

import dev.reins.changes.ChangesException;
import dev.reins.changes.Ledger;
import dev.reins.client.Session;
import dev.reins.client.conventions.Words;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.Status;
import dev.reins.present.wording.PermissionText;
import dev.reins.present.wording.ToolTitles;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.confinement.SandboxMode;
import dev.reins.sessions.host.Face;
import dev.reins.sessions.host.LocalSession;
import dev.reins.sessions.host.OpenSession;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.store.history.SavedSession;
import dev.reins.store.history.UserContent;
import dev.reins.store.live.ChangeCounts;
import dev.reins.store.live.LiveEntry;
import dev.reins.store.live.LiveEntry.LiveState;
import dev.reins.store.live.Owner;
import dev.reins.store.masking.Masker;
import dev.reins.store.outcome.WorkFailure;
import org.jspecify.annotations.Nullable;

/** Makes the {@link LiveEntry} of one session, and keeps what is too costly to find out each time. The lock of its {@link SessionPublisher} guards it. */
final class SessionListing {
    private static final int MAX_DOING = 500;

    private final LocalSession session;
    private final Workbench workbench;
    private final Runnable changed;
    private @Nullable String name;
    private boolean observed;
    private String title = "";
    private @Nullable ChangeCounts changes;
    private long snapshotRevision;
    private volatile Entry.@Nullable ToolCall tool;
    private volatile Entry.@Nullable Message prompt;
    private volatile boolean titleIsStale = true;

    SessionListing(LocalSession session, Workbench workbench, Runnable changed) {
        this.session = session;
        this.workbench = workbench;
        this.changed = changed;
        SavedSession saved =
                session.plan().resumes() == null ? null : session.plan().saved();
        this.name = saved == null ? null : saved.name();
    }

    void rename(@Nullable String given) {
        name = given;
    }

    /** It hears nothing of the agent's text, which would cost a run its speed. */
    private void observe(Session open) {
        open.on(Event.EntryChanged.class, event -> heard(event.entry()));
        open.on(Event.TitleChanged.class, _ -> retitle());
        open.on(Event.ActivityChanged.class, _ -> retitle());
        open.on(Event.UsageChanged.class, _ -> {
            var _ = session.work().refreshUsage();
            changed.run();
        });
        open.state().entries().forEach(this::heard);
        var _ = session.work().refreshUsage();
        observed = true;
    }

    private void retitle() {
        titleIsStale = true;
        changed.run();
    }

    private void heard(Entry entry) {
        Entry.ToolCall latest = tool;
        if (entry instanceof Entry.ToolCall call) {
            boolean runs = call.status().equals(Status.PENDING) || call.status().equals(Status.IN_PROGRESS);
            tool = runs ? call : latest != null && latest.id().equals(call.id()) ? null : latest;
            changed.run();
        } else if (entry instanceof Entry.Message message && message.role() == Entry.Message.Role.USER) {
            tool = null;
            prompt = message;
            changed.run();
        }
    }

    LiveEntry entry(SessionStatus status, int windows, Owner owner) {
        OpenSession open = session.opened();
        if (open != null && !observed) {
            observe(open.session());
        }
        LiveState state = stateOf(status);
        // Whoever sees it idle may read its journal next.
        if (open != null && (titleIsStale || state == LiveState.IDLE)) {
            readHistory(open);
        }
        WorkFailure failure = state == LiveState.IDLE ? status.failure() : null;
        Masker masker = workbench.masker();
        return new LiveEntry(
                status.id(),
                session.key(),
                name,
                state,
                status.wasOpened(),
                Words.of(status.face()),
                masker.text(status.agentName()),
                status.cwd().toString(),
                status.sandbox() != SandboxMode.OFF,
                title,
                Words.cut(masker.forApproval(doing(status, failure)), MAX_DOING),
                state == LiveState.IDLE ? countChanges(status) : changes,
                status.usage(),
                failure == null ? null : new WorkFailure(failure.exitCode(), masker.text(failure.reason())),
                windows,
                status.turnsEnded(),
                status.usedAt(),
                owner);
    }

    /** A headless session ends with its work, so it is never idle. */
    private static LiveState stateOf(SessionStatus status) {
        if (!status.questions().isEmpty()) {
            return LiveState.WAITING;
        } else if (status.phase() == SessionStatus.Phase.STARTING
                || (status.face() == Face.HEADLESS && !status.wasOpened())) {
            return LiveState.STARTING;
        }
        return status.isIdle() && status.face() != Face.HEADLESS ? LiveState.IDLE : LiveState.WORKING;
    }

    private String doing(SessionStatus status, @Nullable WorkFailure failure) {
        Entry.ToolCall running = tool;
        if (!status.questions().isEmpty()) {
            return PermissionText.summary(status.questions().getFirst(), status.cwd());
        } else if (failure != null) {
            return failure.reason();
        }
        Entry.Message latest = prompt;
        if (!status.isInTurn() || (running == null && latest == null)) {
            return "";
        }
        return running != null
                ? ToolTitles.of(running, status.cwd())
                : UserContent.text(requireNonNull(latest))
                        .strip()
                        .lines()
                        .findFirst()
                        .orElse("");
    }

    private void readHistory(OpenSession open) {
        boolean stale = titleIsStale;
        titleIsStale = false;
        String id = open.savedNow();
        SavedSession saved = id == null || !stale ? null : workbench.history().describe(id);
        title = saved == null ? title : saved.title();
    }

    private @Nullable ChangeCounts countChanges(SessionStatus status) {
        String id = status.savedId();
        long revision = id == null || status.whyNoSnapshots() != null
                ? 0
                : Ledger.revision(workbench.history().snapshots(id));
        if (revision != snapshotRevision) {
            snapshotRevision = revision;
            try {
                changes = ChangeCounts.of(session.snapshots().changes());
            } catch (ChangesException e) {
                changes = null;
            }
        }
        return changes;
    }
}
