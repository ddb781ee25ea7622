package dev.reins.sessions.host;

import dev.reins.agents.Download;
import dev.reins.client.model.Activity;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.AuthMethod;
import dev.reins.client.model.Capability;
import dev.reins.client.model.Question;
import dev.reins.client.model.Room;
import dev.reins.client.model.Submission;
import dev.reins.client.model.UsageTotal;
import dev.reins.sessions.confinement.SandboxMode;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.undo.Checkpoints;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.input.UsageException;
import dev.reins.store.live.ChangeCounts;
import dev.reins.store.outcome.WorkFailure;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a session stands at one moment, apart from its conversation. Texts may hold secrets.
 *
 * @param savedId null while nothing of it is on disk
 * @param agentSessionId null until it has been opened
 * @param agent null until it has answered
 * @param working whether anything goes on without the user: a start, a sign-in, or a prompt that is not held
 * @param whyNoSnapshots null if snapshots are taken
 * @param waiting the prompts that have not gone out, next first
 * @param questions those that wait for a person, including any that came before the session was open or outside of it
 * @param shortfalls where the session is less than the settings ask for
 * @param failure how its latest work failed, if it did
 * @param usage what it has spent in all, across restarts of its agent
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
        @Nullable String whyNoSnapshots,
        String approval,
        SandboxMode sandbox,
        List<Submission> waiting,
        List<Question> questions,
        @Nullable SessionProblem problem,
        @Nullable SignInState signIn,
        List<String> shortfalls,
        @Nullable WorkFailure failure,
        UsageTotal usage,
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
     * @param program the program that it waits for, which the window that began it has to run
     */
    public record SignInState(
            List<String> printed,
            AuthMethod.@Nullable Environment wanted,
            @Nullable SignInProgram program) {}

    /**
     * An agent's own sign-in, for the user's terminal.
     *
     * @param env what it needs beside the window's own variables
     */
    public record SignInProgram(List<String> argv, Map<String, String> env, Path directory) {}

    /** The install or the snapshot that the session waits for, and what its latest turn did to the files. */
    public record WorkProgress(
            @Nullable Download download,
            Checkpoints.@Nullable RunningSnapshot snapshot,
            @Nullable ChangeCounts changes) {}

    /** A session whose owner has yet to answer. */
    public static SessionStatus starting(Face face, SessionPlan plan) {
        Instant now = Instant.now();
        return new SessionStatus(
                "",
                null,
                null,
                face,
                Phase.STARTING,
                plan.cwd(),
                plan.spec().agent(),
                plan.agentName(null),
                null,
                Activity.IDLE,
                null,
                true,
                LocalSession.NOT_OPEN,
                plan.spec().approve(),
                plan.sandboxMode(),
                List.of(),
                List.of(),
                null,
                null,
                plan.shortfalls(),
                null,
                UsageTotal.NONE,
                0,
                now,
                now);
    }

    /** Whether it has no work and no open question. */
    public boolean isIdle() {
        return !working && !isInTurn() && questions.isEmpty();
    }

    /** Whether closing it would cut off a prompt. A turn of another peer in its room does not count. */
    public boolean hasOwnWork() {
        if (waiting.stream().anyMatch(prompt -> prompt.state() == Submission.State.QUEUED)) {
            return true;
        }
        return isInTurn() && (room == null || room.driver() == null);
    }

    public boolean wasOpened() {
        return agentSessionId != null;
    }

    public boolean isInTurn() {
        return activity == Activity.RUNNING || activity == Activity.NEEDS_USER;
    }

    public boolean supports(Capability capability) {
        return agent != null && agent.supports(capability);
    }

    /** Throws for a session that only its own command or room may close. */
    public void requireClosable() {
        if (face == Face.ROOM) {
            throw new UsageException("The session belongs to a room, and closes when its peers have left.");
        } else if (face == Face.HEADLESS) {
            throw new UsageException(
                    "The session belongs to a `reins run` or a batch, and closes when its turn has ended.");
        }
    }

    /** Throws unless the session is between turns, as it has to be for a fork or a merge. */
    public void requireIdle() {
        if (isInTurn()) {
            throw new UsageException("Wait for the turn to end, or stop it.");
        }
    }
}
