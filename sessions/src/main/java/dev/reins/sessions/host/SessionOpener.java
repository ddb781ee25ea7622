package dev.reins.sessions.host;

import static java.util.Objects.requireNonNull;

import dev.reins.client.AcpClient;
import dev.reins.client.Playback;
import dev.reins.client.Session;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.failure.NotSupportedException;
import dev.reins.client.model.Activity;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Capability;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionSetup;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.SessionSummary;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.plan.AgentMatch;
import dev.reins.sessions.plan.AgentProcessSpec;
import dev.reins.sessions.plan.CopyMode;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRef;
import dev.reins.sessions.undo.SnapshotPaths;
import dev.reins.sessions.worktrees.WorktreePlaces;
import dev.reins.store.history.Briefing;
import dev.reins.store.history.History;
import dev.reins.store.history.Journal;
import dev.reins.store.history.JournalHeader;
import dev.reins.store.history.JournalHeader.Origin;
import dev.reins.store.history.PermissionRecord;
import dev.reins.store.history.RestoredSession;
import dev.reins.store.history.ReviewComment;
import dev.reins.store.history.SavedSession;
import dev.reins.store.history.TurnStart;
import dev.reins.store.input.UsageException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Opens the session of a plan on its agent: a new one, a saved one, a copy, or one that only the agent has.
 * A conversation that cannot be resumed never turns into a new one.
 */
final class SessionOpener {
    private final SessionPlan plan;
    private final AgentProcess process;
    private final AcpClient client;

    private final History history;
    private final JournalRouter journals;
    private final Workbench workbench;
    private @Nullable Journal journal;

    private int inherited;
    private boolean handedOver;

    /** Where a rewound copy ends. */
    private @Nullable TurnStart rewoundTo;

    private List<ConfigOption> laterOptions = List.of();

    private List<PermissionRecord> decisions = List.of();

    SessionOpener(SessionPlan plan, AgentProcess process, Workbench workbench, JournalRouter journals) {
        this.plan = plan;
        this.process = process;
        this.client = process.client();

        this.history = workbench.history();
        this.journals = journals;
        this.workbench = workbench;
    }

    OpenSession open() {
        SavedSession saved = plan.saved();
        if (plan.hasLocalWorkspace()) {
            SnapshotPaths.requireStillThere(plan.cwd());
        }
        boolean opened = false;
        try {
            OpenSession session =
                    saved != null ? fromSaved(saved) : plan.request().isFresh() ? fresh() : fromAgent();

            if (saved != null && hasLeftWorktree(saved)) {
                session.session().addNotice(DroppedWorktreeNotice.notice(plan.cwd()));
            }
            opened = true;
            return session;
        } finally {
            if (!opened) {
                dropJournal();
            }
        }
    }

    private boolean hasLeftWorktree(SavedSession saved) {
        WorktreePlaces.WorktreePlace place =
                new WorktreePlaces(workbench.folders()).of(saved.header().cwd());
        return place != null && place.isDropped();
    }

    private OpenSession fresh() {
        process.connectForSession();
        SessionSetup setup = begin(plan.cwd(), null, null, null);
        Session session = process.signedIn(() -> client.newSession(setup));
        return opened(session, inheritedBy(session), null);
    }

    /** In a room, the turns that peers had before this client joined count as inherited too. */
    private int inheritedBy(Session session) {
        return session.room().isPresent() ? session.state().entries().size() : inherited;
    }

    private OpenSession fromAgent() {
        process.connectForSession();
        SessionSummary listed = AgentSessions.find(process, plan);
        Path cwd = plan.request().cwd() != null ? plan.cwd() : Path.of(listed.cwd());
        for (SavedSession known : history.withAgentId(listed.id())) {
            if (known.header().agent().isSameAgent(plan.spec().agent())) {
                throw new UsageException("That session is saved as " + known.shortId() + ". Use that id.");
            }
        }
        SessionSetup setup = begin(cwd, null, listed.title(), null);
        boolean replays = client.agent().supports(Capability.LOAD);
        Session session = process.signedIn(
                () -> replays ? client.loadSession(listed.id(), setup) : client.resumeSession(listed.id(), setup));
        return opened(session, session.state().entries().size(), null);
    }

    private OpenSession fromSaved(SavedSession saved) {
        CopyMode copy = plan.request().copy();
        JournalHeader earlier = saved.header();
        if (copy == CopyMode.NO && plan.agentMatch() != AgentMatch.OTHER) {
            journal = history.reopen(saved, header(plan.cwd(), earlier.origin(), earlier.title()));
        }
        AgentInfo agent = process.connectForSession();
        if (plan.request().session() instanceof SessionRef.BeforeTurn point) {
            OpenSession rewound = rewound(saved, TurnStart.find(history.turnStarts(saved), point.turn()), agent);
            copyComments(saved, rewound);
            return rewound;
        } else if (!plan.isWithSameAgent(agent)) {
            if (plan.request().session() instanceof SessionRef.Latest) {
                plan.requireSameAgent(agent);
            }
            handedOver = true;
            String agents = saved.agent() + " to " + plan.agentName(agent);
            return copy(saved, true, "Handed over from " + agents + " as a context fork of");
        }
        try {
            if (copy == CopyMode.NO) {
                return resume(saved);
            }
            boolean briefed = copy == CopyMode.CONTEXT_FORK
                    || !agent.supports(Capability.FORK)
                    || owesBriefing(
                            earlier.origin(), () -> read(saved).playback().state());
            return copy(saved, briefed, briefed ? "A context fork of" : "A fork of");
        } catch (AgentErrorException | NotSupportedException e) {
            if (copy == CopyMode.CONTEXT_FORK || (e instanceof AgentErrorException error && error.needsSignIn())) {
                throw e;
            } else if (hasLeftWorktree(saved)) {
                // Some agents keep a session under its folder, and do not find it from another.
                return copy(saved, true, "The agent cannot resume it in another folder, so this is a context fork of");
            }
            String advice = " is as it was. With --context-fork the agent starts afresh from a briefing of it.";
            throw new AcpException(e.reason() + "\nThe saved session " + saved.shortId() + advice, e);
        }
    }

    /** A fork without a cursor would know the later turns, so a briefing stands in for that. */
    private OpenSession rewound(SavedSession saved, TurnStart start, AgentInfo agent) {
        rewoundTo = start;
        handedOver = !plan.isWithSameAgent(agent);
        if (!handedOver) {
            Playback whole = history.read(saved).playback();
            laterOptions = List.copyOf(ChosenOptions.asLastChosen(whole.state().options(), whole.lostOptions())
                    .values());
        }
        String label = "Rewound to just before turn " + start.turn() + " of";
        if (start.canForkOn(agent) && !handedOver) {
            try {
                return copy(saved, false, label);
            } catch (AgentErrorException e) {
                if (e.needsSignIn()) {
                    throw e;
                }
            }
        }
        return copy(saved, start.hasPast(), label);
    }

    private void copyComments(SavedSession original, OpenSession copy) {
        List<ReviewComment> comments = history.reviewNotes(original).comments();
        String id = comments.isEmpty() ? null : copy.savedNow();
        if (id != null) {
            history.reviewNotes(history.find(id)).changeComments(all -> all.addAll(comments));
        }
    }

    private OpenSession resume(SavedSession saved) {
        SessionSetup setup = setup(plan.cwd());
        Origin origin = saved.header().origin();
        Session session;
        try {
            session = process.signedIn(() -> {
                Playback past = read(saved).playback();
                return past.state().id().isEmpty() ? client.newSession(past, setup) : client.resumeSession(past, setup);
            });
        } catch (AgentErrorException | NotSupportedException refusal) {
            if (!mayStartOver(refusal, origin, read(saved).playback().state())) {
                throw refusal;
            }
            session = client.newSession(read(saved).playback(), setup);
        }
        return opened(session, inheritedBy(session), owesBriefing(origin, session::state) ? origin : null);
    }

    /**
     * Whether a new session on the agent loses nothing against one that it refuses to resume. Claude, for one, stores a session
     * only at its first turn.
     */
    static boolean mayStartOver(AcpException refusal, @Nullable Origin origin, SessionState state) {
        if (refusal instanceof AgentErrorException error && error.needsSignIn()) {
            return false;
        }
        int unfailedPrompts = 0;
        for (Entry entry : state.entries()) {
            if (entry instanceof Entry.Notice notice) {
                unfailedPrompts -= unfailedPrompts > 0 && notice.severity().equals("error") ? 1 : 0;
            } else if (entry instanceof Entry.Message message && message.role() == Entry.Message.Role.USER) {
                unfailedPrompts++;
            } else {
                return owesBriefing(origin, () -> state);
            }
        }
        return unfailedPrompts == 0 || owesBriefing(origin, () -> state);
    }

    private OpenSession opened(Session session, int earlierEntries, @Nullable Origin owed) {
        Origin briefing = plan.takesBriefing() ? owed : null;
        return new OpenSession(
                session, journal, plan.request().save(), earlierEntries, decisions, briefing, handedOver, laterOptions);
    }

    private static boolean owesBriefing(@Nullable Origin origin, Supplier<SessionState> state) {
        return origin != null
                && origin.briefed()
                && !Briefing.wasGiven(origin.session(), state.get().entries());
    }

    /** The copy's journal starts with the original's records, so that it stays whole when the original is deleted. */
    private OpenSession copy(SavedSession saved, boolean briefed, String label) {
        TurnStart end = rewoundTo;
        Origin origin = new Origin(saved.id(), briefed, end == null ? 0 : end.turn());
        Session session = process.signedIn(() -> {
            RestoredSession past = read(saved);
            SessionSetup setup = begin(plan.cwd(), origin, end == null || end.hasPast() ? saved.title() : null, past);
            Playback playback = past.playback();
            if (briefed || playback.state().id().isEmpty() || (end != null && !end.hasPast())) {
                return client.newSession(playback, setup);
            }
            return end == null
                    ? client.forkSession(playback, setup)
                    : client.forkSession(playback, requireNonNull(end.cursor()), setup);
        });
        String knows = plan.takesBriefing() ? " The agent has only a briefing" : " The program knows nothing";
        session.addNotice(
                label + " session " + saved.shortId() + "." + (briefed ? knows + " of the turns so far." : ""));
        return opened(session, inherited, briefed ? origin : null);
    }

    /** A turn that was cut off gets a notice when the session opens, which belongs to the past too. */
    private RestoredSession read(SavedSession saved) {
        RestoredSession past = rewoundTo != null && plan.request().session() instanceof SessionRef.BeforeTurn point
                ? history.readBefore(saved, rewoundTo, point.keepsFiles())
                : history.read(saved);
        SessionState state = past.playback().state();
        // A kill may leave a journal without its opening, or a copy that still ends in the original's session.
        boolean lacksId = state.id().isEmpty()
                ? !state.entries().isEmpty()
                : saved.header().origin() != null
                        && !state.id().equals(saved.header().agentSession());
        if (lacksId
                && rewoundTo == null
                && plan.request().copy() != CopyMode.CONTEXT_FORK
                && plan.agentMatch() != AgentMatch.OTHER) {
            throw new NotSupportedException("The journal has lost the agent's id for the session.");
        }
        inherited = state.entries().size() + (state.activity() == Activity.IDLE ? 0 : 1);
        decisions = past.decisions();
        return past;
    }

    private SessionSetup begin(
            Path cwd, @Nullable Origin origin, @Nullable String title, @Nullable RestoredSession past) {
        dropJournal();

        journal = plan.request().save() ? history.newJournal(header(cwd, origin, title), past) : null;
        return setup(cwd);
    }

    private SessionSetup setup(Path cwd) {
        SessionSetup setup =
                new SessionSetup(cwd, plan.spec().directories(), plan.spec().mcpServers(), null);
        if (journal != null && plan.request().save()) {
            journals.expect(setup, journal);
        }
        return setup;
    }

    private JournalHeader header(Path cwd, @Nullable Origin origin, @Nullable String title) {
        AgentProcessSpec spec = plan.spec();
        List<String> directories =
                plan.savedDirectories().stream().map(Path::toString).toList();
        String workspace = SessionSetup.in(cwd).cwd().toString();
        return new JournalHeader(
                spec.agent(),
                spec.protocol(),
                "",
                workspace,
                directories,
                spec.template(),
                origin,
                title,
                spec.sandboxPlan().isOn());
    }

    private void dropJournal() {
        if (journal != null) {
            journals.forget(journal);
            journal.close();
        }
    }
}
