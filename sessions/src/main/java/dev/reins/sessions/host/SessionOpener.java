package dev.reins.sessions.host;

import static java.util.Objects.requireNonNull;

import dev.reins.client.AcpClient;
import dev.reins.client.Session;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.failure.NotSupportedException;
import dev.reins.client.model.Activity;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Capability;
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
import dev.reins.store.history.Briefing;
import dev.reins.store.history.History;
import dev.reins.store.history.Journal;
import dev.reins.store.history.JournalHeader;
import dev.reins.store.history.PermissionRecord;
import dev.reins.store.history.RestoredSession;
import dev.reins.store.history.SavedSession;
import dev.reins.store.input.UsageException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Opens the session of a plan on its agent: a new one, a saved one, a copy, or one that only the agent has. A session that cannot be resumed never turns into a new one. */
final class SessionOpener {
    private final SessionPlan plan;
    private final AgentProcess process;
    private final AcpClient client;

    private final History history;
    private final JournalRouter journals;
    private @Nullable Journal journal;

    private int inherited;
    private boolean handedOver;
    private List<PermissionRecord> rulings = List.of();

    SessionOpener(SessionPlan plan, AgentProcess process, Workbench workbench, JournalRouter journals) {
        this.plan = plan;
        this.process = process;
        this.client = process.client();

        this.history = workbench.history();
        this.journals = journals;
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

            opened = true;
            return session;
        } finally {
            if (!opened) {
                dropJournal();
            }
        }
    }

    private OpenSession fresh() {
        process.connect();
        SessionSetup setup = begin(plan.cwd(), null, null, null);
        Session session = process.signedIn(() -> client.newSession(setup));
        return opened(session, inheritedBy(session), null);
    }

    /** In a room, the turns that peers had before this client joined count as inherited too. */
    private int inheritedBy(Session session) {
        return session.room().isPresent() ? session.state().entries().size() : inherited;
    }

    private OpenSession fromAgent() {
        SessionSummary listed = AgentSessions.find(process, plan);
        Path cwd = plan.request().cwd() != null ? plan.cwd() : Path.of(listed.cwd());
        SavedSession known = history.withAgentId(listed.id()).stream()
                .filter(saved -> saved.header().agent().isSameAgent(plan.spec().agent()))
                .findFirst()
                .orElse(null);
        if (known != null) {
            throw new UsageException("That session is saved as " + known.shortId() + ". Use that id.");
        }
        SessionSetup setup = begin(cwd, null, listed.title(), null);
        boolean replays = client.agent().supports(Capability.LOAD);
        Session session = process.signedIn(
                () -> replays ? client.loadSession(listed.id(), setup) : client.resumeSession(listed.id(), setup));
        return opened(session, session.state().entries().size(), null);
    }

    private OpenSession fromSaved(SavedSession saved) {
        CopyMode copy = plan.request().copy();
        if (copy == CopyMode.NO && plan.agentMatch() != AgentMatch.OTHER) {
            journal = history.reopen(
                    saved,
                    header(plan.cwd(), saved.header().origin(), saved.header().title()));
        }
        AgentInfo agent = process.connect();
        if (!plan.isWithSameAgent(agent)) {
            if (plan.request().session() instanceof SessionRef.Latest) {
                plan.requireSameAgent(agent);
            }
            handedOver = true;
            return copy(
                    saved,
                    true,
                    "Handed over from " + saved.agent() + " to " + plan.agentName(agent) + " as a context fork of");
        }
        try {
            if (copy == CopyMode.NO) {
                return resume(saved);
            }
            boolean briefed = copy == CopyMode.CONTEXT_FORK
                    || !agent.supports(Capability.FORK)
                    || owesBriefing(saved, () -> read(saved).playback().state());
            return copy(saved, briefed, briefed ? "A context fork of" : "A fork of");
        } catch (AgentErrorException | NotSupportedException e) {
            if (copy == CopyMode.CONTEXT_FORK || (e instanceof AgentErrorException error && error.needsSignIn())) {
                throw e;
            }
            throw new AcpException(
                    e.reason() + "\nThe saved session " + saved.shortId()
                            + " is as it was. With --context-fork the agent starts afresh from a briefing of it.",
                    e);
        }
    }

    private OpenSession resume(SavedSession saved) {
        SessionSetup setup = setup(plan.cwd());
        Session session =
                process.signedIn(() -> client.resumeSession(read(saved).playback(), setup));
        boolean owed = owesBriefing(saved, session::state);
        return opened(
                session,
                inheritedBy(session),
                owed ? requireNonNull(saved.header().origin()).session() : null);
    }

    private OpenSession opened(Session session, int earlierEntries, @Nullable String briefingOf) {
        return new OpenSession(
                session,
                journal,
                plan.request().save(),
                earlierEntries,
                rulings,
                plan.takesBriefing() ? briefingOf : null,
                handedOver);
    }

    private static boolean owesBriefing(SavedSession saved, Supplier<SessionState> state) {
        JournalHeader.Origin origin = saved.header().origin();
        return origin != null
                && origin.briefed()
                && !Briefing.wasGiven(origin.session(), state.get().entries());
    }

    /** The copy's journal starts with the original's records, so that it stays whole when the original is deleted. */
    private OpenSession copy(SavedSession saved, boolean briefed, String label) {
        Session session = process.signedIn(() -> {
            RestoredSession past = read(saved);
            SessionSetup setup = begin(plan.cwd(), new JournalHeader.Origin(saved.id(), briefed), saved.title(), past);
            return briefed ? client.newSession(past.playback(), setup) : client.forkSession(past.playback(), setup);
        });
        session.addNotice(label + " session " + saved.shortId()
                + (!briefed
                        ? "."
                        : plan.takesBriefing()
                                ? ". The agent has only a briefing of the turns so far."
                                : ". The program knows nothing of the turns so far."));
        return opened(session, inherited, briefed ? saved.id() : null);
    }

    /** A turn that was cut off gets a notice when the session opens, which belongs to the past too. */
    private RestoredSession read(SavedSession saved) {
        RestoredSession past = history.read(saved);
        SessionState state = past.playback().state();
        if (state.id().isEmpty()
                && plan.request().copy() != CopyMode.CONTEXT_FORK
                && plan.agentMatch() != AgentMatch.OTHER) {
            throw new NotSupportedException("The journal has lost the agent's id for the session.");
        }
        inherited = state.entries().size() + (state.activity() == Activity.IDLE ? 0 : 1);
        rulings = past.decisions();
        return past;
    }

    private SessionSetup begin(
            Path cwd, JournalHeader.@Nullable Origin origin, @Nullable String title, @Nullable RestoredSession past) {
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

    private JournalHeader header(Path cwd, JournalHeader.@Nullable Origin origin, @Nullable String title) {
        AgentProcessSpec spec = plan.spec();
        List<String> directories = new ArrayList<>();
        for (Path directory : plan.savedDirectories()) {
            directories.add(directory.toString());
        }
        return new JournalHeader(
                spec.agent(),
                spec.protocol(),
                "",
                SessionSetup.in(cwd).cwd().toString(),
                directories,
                spec.template(),
                origin,
                title);
    }

    private void dropJournal() {
        if (journal != null) {
            journals.forget(journal);
            journal.close();
        }
    }
}
