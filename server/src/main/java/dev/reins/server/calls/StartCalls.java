package dev.reins.server.calls;

import static java.util.Objects.requireNonNullElse;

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
import dev.reins.sessions.plan.HandOver;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRef;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.store.input.UsageException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The calls that start and close sessions: new ones, forks, saved ones and those that only their agent has. Signing in belongs
 * here, since it is a step of a start.
 */
record StartCalls(CallContext context) {
    /** {@code agentSession} is the agent's id of a session to import. {@code setupKey} is for {@link WorktreeSetupCalls}, and {@code auto} counts only with {@code sandbox}. */
    record CreateArgs(
            String cwd,
            @Nullable String agent,
            @Nullable String template,
            @Nullable String agentSession,
            boolean worktree,
            boolean sandbox,
            boolean auto,
            @Nullable String branch,
            @Nullable String base,
            @Nullable String setupKey) {}

    record ForkArgs(@Nullable String agent, boolean context) {}

    record SignInArgs(String method) {}

    record VariablesArgs(Map<String, String> values) {}

    record StartedSession(String session, @Nullable String note) {}

    record ImportableSession(
            String id, String title, @Nullable Long time) {}

    record ImportableSessions(List<ImportableSession> sessions) {}

    record BriefingPreview(boolean briefed, String text) {}

    private static final int MAX_IMPORTABLE = 1000;

    void addTo(CallTable calls) {
        WorktreeSetupCalls setups = new WorktreeSetupCalls(context);
        setups.addTo(calls);
        calls.owner.add("importable", CreateArgs.class, ImportableSessions.class, (_, args) -> importable(args));
        calls.owner.add("create", CreateArgs.class, StartedSession.class, (_, args) -> create(args, setups));
        calls.ownerSession.add("fork", ForkArgs.class, StartedSession.class, this::fork);
        calls.ownerSession.add("briefing", ForkArgs.class, BriefingPreview.class, this::briefing);
        calls.ownerSession.action("start", this::start);
        calls.ownerSession.action("close", PageCall::close);
        calls.ownerSession.action(
                "sign-in", SignInArgs.class, (call, args) -> call.signIn().begin(args.method(), false));
        calls.ownerSession.action(
                "sign-in.enter",
                VariablesArgs.class,
                (call, it) -> call.signIn().enter(it.values()));
        calls.ownerSession.action("sign-in.cancel", call -> call.signIn().cancel());
        calls.ownerSession.action("sign-out", call -> call.signIn().signOut());
    }

    private void start(PageCall call) {
        SessionController session = call.resumed();
        if (session.status().phase() == SessionStatus.Phase.FAILED) {
            session.restart();
        } else {
            session.start();
        }
    }

    /** What the form for a new session asks for. */
    private SessionRequest request(CreateArgs args) {
        Path cwd = context.folder(args.cwd());
        if (cwd == null) {
            throw new UsageException("There is no folder \"" + args.cwd() + "\" on the hub's machine.");
        }
        SessionRequest usual = context.defaults();
        AgentRef agent = agentOf(args.agent());

        String template = requireNonNullElse(args.template(), SessionRequest.NO_TEMPLATE);
        SessionRequest like = Objects.equals(agent, usual.agent()) ? usual : usual.withAgent(agent);
        SessionRequest fresh = usual.withAgent(agent).forNew(agent, like.protocol(), template, cwd, like.options());
        fresh = args.sandbox() ? fresh.withSandbox(true).withApprove(args.auto() ? "auto" : fresh.approve()) : fresh;
        return args.agentSession() == null ? fresh : fresh.withSession(new SessionRef.OfAgent(args.agentSession()));
    }

    /** The agent's own sessions in the folder that the history lacks, the latest first. */
    private ImportableSessions importable(CreateArgs args) {
        Workbench workbench = context.workbench();
        try {
            SessionPlan plan = new Planner(workbench).planAgentCall(request(args));
            List<SessionSummary> unsaved = OneShotAgentCall.perform(workbench, plan, null, session -> {
                if (!session.status().supports(Capability.LIST)) {
                    throw new NotSupportedException("This agent cannot list its sessions, so there is none to import.");
                }
                return session.unsavedSessions();
            });
            Comparator<SessionSummary> byTime =
                    Comparator.comparing(it -> requireNonNullElse(it.updatedAt(), Instant.EPOCH));
            Stream<SessionSummary> newest =
                    unsaved.stream().sorted(byTime.reversed()).limit(MAX_IMPORTABLE);
            return new ImportableSessions(newest.map(StartCalls::listed).toList());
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

    private StartedSession create(CreateArgs args, WorktreeSetupCalls setups) {
        SessionRequest request = request(args);
        // A mistake must show before a worktree is made for it.
        SessionPlan plan = context.plan(request);
        if (!args.worktree()) {
            return opened(plan, null);
        }
        WorktreeSetupCalls.MadeWorktree made =
                setups.make(plan, args.branch(), args.base(), requireNonNullElse(args.setupKey(), ""));
        return opened(context.plan(request.withCwd(made.cwd())), made.note());
    }

    private @Nullable AgentRef agentOf(@Nullable String agent) {
        AgentRef usual = context.defaults().agent();
        return ChoiceCalls.HUB_AGENT.equals(agent) || ("demo".equals(agent) && usual instanceof AgentRef.Demo)
                ? usual
                : agent == null ? null : new AgentRef.Named(agent);
    }

    /** With an agent, the conversation is carried over to that one. */
    private StartedSession fork(PageCall call, ForkArgs args) {
        call.requireIdle();
        return opened(copy(call, args), null);
    }

    private BriefingPreview briefing(PageCall call, ForkArgs args) {
        HandOver offer = HandOver.of(copy(call, args), context.history());
        return new BriefingPreview(offer.briefed(), offer.text());
    }

    private SessionPlan copy(PageCall call, ForkArgs args) {
        String id = call.saved().id();
        return context.plan(context.defaults()
                .forSaved(id, agentOf(args.agent()))
                .forCopy(id, args.agent() != null || args.context()));
    }

    private StartedSession opened(SessionPlan plan, @Nullable String note) {
        return new StartedSession(context.open(plan).id(), note);
    }
}
