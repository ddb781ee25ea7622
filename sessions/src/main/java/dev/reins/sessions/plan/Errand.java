package dev.reins.sessions.plan;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.TimedOutException;
import dev.reins.sessions.Workbench;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One piece of work for which an agent is started, and then stopped. */
@FunctionalInterface
public interface Errand<T> {
    Duration AFTER_THE_HANDSHAKE = Duration.ofMinutes(2);

    T run(LiveSessions sessions, Plan plan, AgentLink link);

    /**
     * Runs an errand with the plan's agent.
     *
     * @param limit for all of it; with null the start has its own, and the rest {@link #AFTER_THE_HANDSHAKE}
     * @throws TimedOutException if the limit is passed
     */
    static <T> T perform(Workbench workbench, Plan plan, @Nullable Duration limit, Errand<T> errand) {
        AtomicBoolean late = new AtomicBoolean();
        try (LiveSessions sessions = new LiveSessions(workbench, builder -> builder)) {
            AgentLink link = sessions.linkFor(plan);
            if (limit == null) {
                link.connect();
            }
            CompletableFuture.delayedExecutor(
                            requireNonNullElse(limit, AFTER_THE_HANDSHAKE).toMillis(), TimeUnit.MILLISECONDS)
                    .execute(() -> {
                        late.set(true);
                        link.client().close();
                    });
            try {
                return errand.run(sessions, plan, link);
            } catch (AcpException e) {
                throw late.get() ? new TimedOutException("The agent did not answer in time.") : e;
            }
        }
    }
}
