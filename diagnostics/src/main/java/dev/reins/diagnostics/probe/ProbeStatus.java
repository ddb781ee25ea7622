package dev.reins.diagnostics.probe;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot of the state of an {@link AgentProbe}. Its texts are the agent's, unmasked.
 *
 * @param agent the name that it gave; else empty
 * @param session the agent's id for it; empty before there is one
 * @param awaited the method of the oldest call that is not over; else empty
 * @param since when that call was made, or the connecting began
 * @param front the request that takes the next answer
 * @param waiting how many requests wait, with that one
 * @param failure why the handshake or the connection failed, until a session is open again
 */
public record ProbeStatus(
        ProbePhase phase,
        String agent,
        String session,
        boolean inRoom,
        String awaited,
        Instant since,
        @Nullable WaitingRequest front,
        int waiting,
        @Nullable ProbeFailure failure) {

    /** Where the connection is. */
    public enum ProbePhase {
        CONNECTING,
        OPEN,
        ENDED
    }

    /** What went wrong. */
    public record ProbeFailure(String message, boolean needsSignIn) {}

    /** Whether something is expected of the agent. */
    public boolean isBusy() {
        return phase == ProbePhase.CONNECTING || !awaited.isEmpty();
    }
}
