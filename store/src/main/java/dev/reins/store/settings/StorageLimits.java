package dev.reins.store.settings;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The limits on saved sessions; null where there is none. */
public record StorageLimits(
        @Nullable Long maxBytes, @Nullable Duration retention) {}
