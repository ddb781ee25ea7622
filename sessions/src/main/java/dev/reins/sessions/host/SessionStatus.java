package dev.reins.sessions.host;

import dev.reins.agents.Download;
import dev.reins.changes.Changes;
import dev.reins.client.model.Activity;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.AuthMethod;
import dev.reins.client.model.Capability;
import dev.reins.client.model.Question;
import dev.reins.client.model.Room;
import dev.reins.client.model.Submission;
import dev.reins.sessions.undo.Checkpoints;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.input.UsageException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a session stands at one moment, apart from its conversation. Texts may hold secrets.
 *
 * @param savedId null while nothing of it is on disk
 * @param agentSessionId null until it has been opened
 * @param agent null until it has answered
 * @param working whether anything goes on without the user: a start, a sign-in, or a prompt that is not held
 * @param waiting the prompts that have not gone out, next first
 * @param questions those that wait for a person, including any that came before the session was open or outside of it
 * @param shortfalls where the session is less than the settings ask for
 * @param since when it was last started, or began a turn
 * @param usedAt when it was made, or last began a turn
 */
public record SessionStatus(
        String id,
        @Nullable String savedId,
        @Nullable String agentSessionId,
        Face face,
        Phase phase,
        Path cwd,
        AgentIdentity launch,
        String agentName,
        @Nullable AgentInfo agent,
        Activity activity,
        @Nullable Room room,
        boolean working,
        boolean takesSnapshots,
        String approval,
        List<Submission> waiting,
        List<Question> questions,
        @Nullable SessionProblem problem,
        @Nullable SignInState signIn,
        List<String> shortfalls,
        long turnsEnded,
        Instant since,
        Instant usedAt) {
    public enum Phase {
        STARTING,
        OPEN,
        /** It is open, and its lost connection is being sought again. Prompts wait meanwhile. */
        RECONNECTING,
        /** It was open, and the agent has gone or no longer has it. */
        LOST,
        /** It has not been opened. */
        FAILED;

        public boolean isOpen() {
            return this == OPEN || this == RECONNECTING;
        }
    }

    /**
     * A sign-in that is under way.
     *
     * @param printed the last lines that the agent has written meanwhile
     * @param wanted the variables that it waits for
     */
    public record SignInState(List<String> printed, AuthMethod.@Nullable Environment wanted) {}

    /** The install or the snapshot that the session waits for, and what its latest turn did to the files. */
    public record WorkProgress(
            @Nullable Download download,
            Checkpoints.@Nullable RunningSnapshot snapshot,
            @Nullable Changes changes) {}

    public boolean wasOpened() {
        return agentSessionId != null;
    }

    public boolean isInTurn() {
        return activity == Activity.RUNNING || activity == Activity.NEEDS_USER;
    }

    public boolean supports(Capability capability) {
        return agent != null && agent.supports(capability);
    }

    /** Throws unless the session is between turns, as it has to be for a fork or a merge. */
    public void requireIdle() {
        if (isInTurn()) {
            throw new UsageException("Wait for the turn to end, or stop it.");
        }
    }
}
