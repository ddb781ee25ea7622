package dev.reins.sessions.plan;

import dev.reins.sessions.confinement.SandboxMode;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.history.SavedSession;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a window needs of a {@link SessionPlan}, in plain values.
 *
 * @param another a request for a new session that is set up as this one is
 * @param server where the agent is, if it is remote
 * @param saved the session that it goes on from: in place if it {@code resumes}, and otherwise in a copy
 */
public record PlanOutline(
        SessionRequest another,
        Path cwd,
        AgentIdentity agent,
        String approve,
        SandboxMode sandbox,
        boolean localWorkspace,
        @Nullable String server,
        @Nullable SavedSession saved,
        boolean resumes) {
    /** The outline of the session that {@link #another} asks for. */
    public PlanOutline forAnother() {
        return new PlanOutline(another, cwd, agent, approve, sandbox, localWorkspace, server, null, false);
    }

    public PlanOutline withAnother(SessionRequest request) {
        return new PlanOutline(request, cwd, agent, approve, sandbox, localWorkspace, server, saved, resumes);
    }
}
