package dev.reins.sessions.batch;

import dev.reins.sessions.plan.SessionRequest;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What holds for each task whose line does not say otherwise.
 *
 * @param agents stand in for the request's agent, unless there are none
 * @param base the branch, tag or commit that the worktrees start from
 * @param branchPrefix stands in for {@code reins} in the names of their branches
 */
public record TaskDefaults(
        SessionRequest request,
        List<String> agents,
        @Nullable Duration timeout,
        @Nullable Duration idleTimeout,
        @Nullable Duration checkTimeout,
        @Nullable Double maxCost,
        @Nullable String base,
        @Nullable String branchPrefix) {}
