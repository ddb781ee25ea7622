package dev.reins.client.model;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A session in the agent's own list. */
public record SessionSummary(
        String id,
        String cwd,
        List<String> additionalDirectories,
        @Nullable String title,
        @Nullable Instant updatedAt) {}
