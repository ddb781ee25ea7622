package dev.reins.cli.sessions;

import static java.util.Objects.requireNonNull;

import dev.reins.cli.agents.DownloadBar;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.SessionFlags;
import dev.reins.cli.command.SignInAdvice;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.NotSupportedException;
import dev.reins.client.failure.TimedOutException;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Capability;
import dev.reins.client.model.SessionSummary;
import dev.reins.sessions.host.AgentSessions;
import dev.reins.sessions.host.LocalSession;
import dev.reins.sessions.host.OneShotAgentCall;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRef;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.store.history.SavedSession;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The actions on sessions that need the agent. Each starts it, does one thing within a time limit, and stops it. */
final class AgentActions {
    /** An agent's sessions in the history, and those in its own list that are not. */
    record MergedSessions(List<SavedSession> saved, List<SessionSummary> unsaved) {}

    private final Invocation call;
    private final SessionRequest request;
    private final Planner planner;

    AgentActions(Invocation call) {
        this.call = call;
        this.planner = new Planner(call.workbench());
        this.request = SessionFlags.read(call.arguments());
    }

    MergedSessions merge(List<SavedSession> all, @Nullable Path cwd) {
        return perform(planner.planAgentCall(request), session -> {
            AgentInfo agent = session.process().connect();
            List<SavedSession> saved = AgentSessions.savedWith(session.plan(), agent, all, call.workbench());
            if (!agent.supports(Capability.LIST)) {
                call.console().warning("The agent cannot list its own sessions, so these are only the saved ones.");
                return new MergedSessions(saved, List.of());
            }
            return new MergedSessions(saved, AgentSessions.unsaved(session.process(), cwd, saved));
        });
    }

    void load(String id) {
        SavedSession known = call.history().findOrNull(id);
        // A short id of the agent's can be the start of one of ours by chance.
        boolean isSaved = known != null && (known.header().agentSession().equals(id) || id.startsWith(known.shortId()));
        SessionRequest load = request.withSession(new SessionRef.OfAgent(id));
        String savedId = isSaved
                ? requireNonNull(known).id()
                : perform(planner.plan(load), LocalSession::openNow).savedId();
        if (savedId == null) {
            throw new AcpException("The agent loaded the session, but it could not be saved.");
        }
        new SessionTable(call).print(List.of(call.history().find(savedId)), List.of());
    }

    void close(String id) {
        perform(planner.plan(request.withSession(new SessionRef.ById(id))), session -> {
            SessionPlan plan = session.plan();
            AgentInfo agent = session.process().connect();
            plan.requireSameAgent(agent);
            if (!agent.supports(Capability.CLOSE)) {
                throw new NotSupportedException("The agent " + plan.agentName(agent)
                        + " cannot close a session: it does not advertise that capability.");
            }
            session.openNow().session().close();
            return plan;
        });
        call.console().success("Closed the session on the agent. It stays in the history.");
    }

    void delete(String id) {
        SessionPlan plan = planner.planAgentCall(request.withSession(new SessionRef.ById(id)));
        OneShotAgentCall<Optional<SavedSession>> deletion =
                session -> Optional.ofNullable(AgentSessions.delete(session.process(), session.plan(), call.history()));
        Optional<SavedSession> saved = perform(plan, deletion);
        call.workbench().search().dropDeleted();
        String what = saved.map(session -> SessionTable.name(session) + " on the agent and here.")
                .orElse("the session on the agent.");
        call.console().success("Deleted " + what);
        saved.ifPresent(session -> SessionsCommand.mentionWorktree(call, session));
    }

    private <T> T perform(SessionPlan plan, OneShotAgentCall<T> work) {
        call.workbench().catalogue().onDownload(new DownloadBar(call.console()));
        try {
            return OneShotAgentCall.perform(
                    call.workbench(), plan, call.arguments().duration(Flag.TIMEOUT), work);
        } catch (TimedOutException e) {
            throw new TimedOutException(e.reason() + " Raise --timeout to allow more.");
        } catch (AcpException e) {
            if (ExitCode.of(e) == ExitCode.SIGN_IN) {
                String advice = SignInAdvice.of(call.arguments(), plan.spec().agent(), List.of());
                call.console().info(advice);
            }
            throw e;
        }
    }
}
