package dev.reins.client.model;

import org.jspecify.annotations.Nullable;

/**
 * How full the session's context is, in tokens, and what the session has cost so far.
 *
 * @param currency an ISO 4217 code
 */
public record ContextUsage(
        long used,
        long size,
        @Nullable Double cost,
        @Nullable String currency) {}
