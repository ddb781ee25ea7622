package dev.reins.sessions.wire;

import dev.reins.sessions.host.SessionStatus;
import dev.reins.sessions.plan.PlanOutline;
import dev.reins.store.masking.SharedSecrets;
import java.time.Instant;

/**
 * All that a window reads of its session without asking the owner.
 *
 * @param lastHeard when the agent last sent anything
 * @param secrets the owner's, which the window has to mask too
 */
public record SessionSnapshot(
        SessionStatus status,
        SessionStatus.WorkProgress progress,
        PlanOutline outline,
        Instant lastHeard,
        SharedSecrets secrets) {}
