package dev.reins.server.calls;

import static dev.reins.server.calls.CallTable.CallScope.OWNER;
import static dev.reins.server.calls.CallTable.CallScope.OWNER_SESSION;
import static java.util.Objects.requireNonNullElse;

import dev.reins.changes.Worktree;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.failure.NotSupportedException;
import dev.reins.client.model.Capability;
import dev.reins.client.model.SessionSummary;
import dev.reins.server.view.PageText;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.host.OneShotAgentCall;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.sessions.plan.AgentRef;
import dev.reins.sessions.plan.CopyMode;
import dev.reins.sessions.plan.HandOver;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRef;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.worktrees.WorktreeText;
import dev.reins.sessions.worktrees.Worktrees;
import dev.reins.store.input.UsageException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The calls that start and close sessions: new ones, forks, saved ones and those that only their agent has. */
record StartCalls(CallContext context) {
    /** {@code agentSession} is the agent's id of a session to import. */
    record CreateArgs(
            String cwd,
            @Nullable String agent,
            @Nullable String template,
            @Nullable String agentSession,
            boolean worktree) {}

    record ForkArgs(@Nullable String agent, boolean context) {}

    record StartedSession(String session, @Nullable String note) {}

    record ImportableSession(
            String id, String title, @Nullable Long time) {}

    record ImportableSessions(List<ImportableSession> sessions) {}

    record BriefingPreview(boolean briefed, String text) {}

    private static final int MAX_IMPORTABLE = 1000;

    void addTo(CallTable calls) {
        calls.add(OWNER, "importable", CreateArgs.class, ImportableSessions.class, (_, args) -> importable(args));
        calls.add(OWNER, "create", CreateArgs.class, StartedSession.class, (_, args) -> create(args));
        calls.add(OWNER_SESSION, "fork", ForkArgs.class, StartedSession.class, this::fork);
        calls.add(OWNER_SESSION, "briefing", ForkArgs.class, BriefingPreview.class, this::briefing);
        calls.addAction(OWNER_SESSION, "start", this::start);
        calls.addAction(OWNER_SESSION, "close", caller -> context.close(caller.session()));
    }

    private void start(Caller caller) {
        SessionController session = context.resumed(caller);
        if (session.status().phase() == SessionStatus.Phase.FAILED) {
            session.restart();
        } else {
            session.start();
        }
    }

    /** What the form for a new session asks for. */
    private SessionRequest wish(CreateArgs args) {
        Path cwd = context.folder(args.cwd());
        if (cwd == null) {
            throw new UsageException("There is no folder \"" + args.cwd() + "\" on the hub's machine.");
        }
        SessionRequest usual = context.defaults();
        AgentRef who = who(args.agent());
        boolean asUsual = Objects.equals(who, usual.agent());
        String imported = args.agentSession();
        return new SessionRequest(
                who,
                imported == null ? new SessionRef.Fresh() : new SessionRef.OfAgent(imported),
                CopyMode.NO,
                asUsual ? usual.protocol() : null,
                requireNonNullElse(args.template(), SessionRequest.NO_TEMPLATE),
                cwd,
                usual.directories(),
                asUsual ? usual.options() : Map.of(),
                usual.approve(),
                usual.save());
    }

    /** The agent's own sessions in the folder that the history lacks, the latest first. */
    private ImportableSessions importable(CreateArgs args) {
        Workbench workbench = context.workbench();
        try {
            List<SessionSummary> unsaved = OneShotAgentCall.perform(
                    workbench, new Planner(workbench).planAgentCall(wish(args)), null, session -> {
                        if (!session.process().connect().supports(Capability.LIST)) {
                            throw new NotSupportedException(
                                    "This agent cannot list its sessions, so there is none to import.");
                        }
                        return session.unsavedSessions();
                    });
            return new ImportableSessions(unsaved.stream()
                    .sorted(Comparator.comparing(
                                    (SessionSummary each) -> requireNonNullElse(each.updatedAt(), Instant.EPOCH))
                            .reversed())
                    .limit(MAX_IMPORTABLE)
                    .map(StartCalls::listed)
                    .toList());
        } catch (AgentErrorException e) {
            throw e.needsSignIn()
                    ? new UsageException("The agent wants a sign-in first. Start a session with it to sign in.")
                    : e;
        }
    }

    private static ImportableSession listed(SessionSummary session) {
        String title = PageText.line(requireNonNullElse(session.title(), ""), 200);
        Long time = session.updatedAt() == null ? null : session.updatedAt().toEpochMilli();
        return new ImportableSession(session.id(), title.isBlank() ? PageText.line(session.id(), 200) : title, time);
    }

    private StartedSession create(CreateArgs args) {
        SessionRequest request = wish(args);
        // A mistake must show before a worktree is made for it.
        SessionPlan plan = context.plan(request);
        if (!args.worktree()) {
            return opened(plan, null);
        }
        Worktree tree =
                new Worktrees(context.workbench()).createBeside(plan.cwd()).tree();
        return opened(
                context.plan(request.withCwd(tree.cwd())), tree.leftWorkBehind() ? WorktreeText.LEFT_BEHIND : null);
    }

    private @Nullable AgentRef who(@Nullable String agent) {
        AgentRef usual = context.defaults().agent();
        return ChoiceCalls.HUB_AGENT.equals(agent) || ("demo".equals(agent) && usual instanceof AgentRef.Demo)
                ? usual
                : agent == null ? null : new AgentRef.Named(agent);
    }

    /** With an agent, the conversation is carried over to that one. */
    private StartedSession fork(Caller caller, ForkArgs args) {
        context.requireIdle(caller);
        return opened(copy(caller, args), null);
    }

    private BriefingPreview briefing(Caller caller, ForkArgs args) {
        HandOver offer = HandOver.of(copy(caller, args), context.workbench().history());
        return new BriefingPreview(offer.briefed(), offer.text());
    }

    private SessionPlan copy(Caller caller, ForkArgs args) {
        String id = context.saved(caller).id();
        return context.plan(
                context.defaults().forSaved(id, who(args.agent())).forCopy(id, args.agent() != null || args.context()));
    }

    private StartedSession opened(SessionPlan plan, @Nullable String note) {
        return new StartedSession(context.open(plan).id(), note);
    }
}
