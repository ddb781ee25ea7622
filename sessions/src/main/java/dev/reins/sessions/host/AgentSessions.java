package dev.reins.sessions.host;

import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.failure.NotSupportedException;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Capability;
import dev.reins.client.model.SessionSummary;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.plan.AgentMatch;
import dev.reins.sessions.plan.ChosenAgent;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRef;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.history.History;
import dev.reins.store.history.SavedSession;
import dev.reins.store.input.UsageException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The sessions that an agent keeps itself, beside those in the history. */
public final class AgentSessions {
    private AgentSessions() {}

    /** Of the saved sessions given, those with this agent. */
    public static List<SavedSession> savedWith(
            SessionPlan plan, AgentInfo agent, List<SavedSession> saved, Workbench workbench) {
        ChosenAgent chosen = new ChosenAgent(plan.spec().agent(), plan.transport());
        Map<AgentIdentity, AgentMatch> known = new HashMap<>();
        return saved.stream()
                .filter(session -> switch (known.computeIfAbsent(
                        session.header().agent(), _ -> chosen.matchWith(session, workbench))) {
                    case SAME -> true;
                    case OTHER -> false;
                    case UNKNOWN ->
                        !agent.name().isEmpty() && session.agentName().equals(agent.name());
                })
                .toList();
    }

    /** Those in the agent's list that are not saved, for one workspace or with null for all. */
    public static List<SessionSummary> unsaved(AgentProcess process, @Nullable Path cwd, List<SavedSession> saved) {
        Set<String> known = new HashSet<>();
        saved.forEach(session -> known.add(session.header().agentSession()));
        return process.signedIn(() -> process.client().listSessions(cwd)).stream()
                .filter(listed -> known.add(listed.id()))
                .toList();
    }

    /** The session that a plan names by the agent's id, or by the start of it. */
    static SessionSummary find(AgentProcess process, SessionPlan plan) {
        boolean lists = process.connect().supports(Capability.LIST);
        String id = switch (plan.request().session()) {
            case SessionRef.ById(String typed) -> typed;
            case SessionRef.OfAgent(String typed) -> typed;
            default -> throw new IllegalStateException("The plan names no session");
        };
        List<SessionSummary> all = lists ? unsaved(process, plan.request().cwd(), List.of()) : List.of();
        List<SessionSummary> matches =
                all.stream().filter(listed -> listed.id().startsWith(id)).toList();
        for (SessionSummary match : matches) {
            if (match.id().equals(id) || matches.size() == 1) {
                return match;
            }
        }
        if (!matches.isEmpty()) {
            throw new UsageException(matches.size() + " of the agent's sessions have an id that starts with " + id
                    + ". Give more of the id.");
        } else if (plan.request().session() instanceof SessionRef.OfAgent) {
            return new SessionSummary(id, plan.cwd().toString(), List.of(), null, null);
        }
        throw new UsageException("There is no saved session \"" + id
                + "\", and the agent lists none of that id. `reins sessions` lists those that there are.");
    }

    /**
     * Deletes a session on the agent and, only if that worked, from the history. An exact id in the agent's own list wins over
     * the start of one of ours.
     *
     * @return the saved session, if there was one
     */
    public static @Nullable SavedSession delete(AgentProcess process, SessionPlan plan, History history) {
        AgentInfo agent = process.connect();
        if (!agent.supports(Capability.DELETE)) {
            throw new NotSupportedException(
                    "The agent " + plan.agentName(agent)
                            + " cannot delete sessions, so nothing was deleted. `reins sessions forget` deletes only the saved copy.");
        }
        SavedSession saved = plan.saved();
        if (saved == null) {
            delete(process, find(process, plan).id(), "");
            return null;
        }
        if (plan.request().session() instanceof SessionRef.ById(String typed)
                && !saved.id().equals(typed)
                && !saved.header().agentSession().equals(typed)
                && agent.supports(Capability.LIST)
                && unsaved(process, null, List.of()).stream()
                        .anyMatch(listed -> listed.id().equals(typed))) {
            if (plan.request().agent() == null || !history.withAgentId(typed).isEmpty()) {
                throw new UsageException(typed + " is both the start of " + saved.id()
                        + " and one of the agent's ids. Give a whole id from `reins sessions --json`.");
            }
            delete(process, typed, "");
            return null;
        }
        plan.requireSameAgent(agent);
        String advice = "\nThe saved copy stays. `reins sessions forget` deletes that alone.";
        history.delete(saved, () -> delete(process, saved.header().agentSession(), advice));
        return saved;
    }

    private static void delete(AgentProcess process, String id, String advice) {
        try {
            process.signedIn(() -> {
                process.client().deleteSession(id);
                return id;
            });
        } catch (AgentErrorException e) {
            throw e.needsSignIn() ? e : new AcpException(e.reason() + advice, e);
        }
    }
}
