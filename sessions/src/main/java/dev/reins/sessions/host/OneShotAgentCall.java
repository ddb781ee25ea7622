package dev.reins.sessions.host;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.TimedOutException;
import dev.reins.client.system.Threads;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.plan.SessionPlan;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One piece of work for which an agent is started, and then stopped. */
@FunctionalInterface
public interface OneShotAgentCall<T> {
    Duration AFTER_THE_HANDSHAKE = Duration.ofMinutes(2);

    /** The session is not open, and need not be opened. */
    T run(LocalSession session);

    /**
     * Runs the work with the plan's agent.
     *
     * @param limit for all of it; with null the start has its own, and the rest {@link #AFTER_THE_HANDSHAKE}
     * @throws TimedOutException if the limit is passed
     */
    static <T> T perform(Workbench workbench, SessionPlan plan, @Nullable Duration limit, OneShotAgentCall<T> call) {
        AtomicBoolean late = new AtomicBoolean();
        try (SessionHost host = new SessionHost(workbench, Face.HEADLESS, builder -> builder)) {
            LocalSession session = host.add(plan);
            if (limit == null) {
                session.process().connect();
            }
            Threads.after(requireNonNullElse(limit, AFTER_THE_HANDSHAKE), () -> {
                late.set(true);
                session.process().client().close();
            });
            try {
                return call.run(session);
            } catch (AcpException e) {
                throw late.get() ? new TimedOutException("The agent did not answer in time.") : e;
            }
        }
    }
}
