package dev.reins.store.settings;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * An {@code assistant_agent}.
 *
 * @param agent null for the session's own
 * @param folds whether the workspace folds the steps that come before a summary
 * @param fallbackTitleLength how much of the first prompt is the title until the helper has written one
 * @param timeout how long one title or summary may take, once the helper is ready
 */
public record HelperSettings(
        boolean enabled,
        @Nullable String agent,
        @Nullable String model,
        boolean titles,
        boolean summaries,
        boolean folds,
        int fallbackTitleLength,
        Duration timeout) {

    /** What holds where the settings say nothing. */
    public static final HelperSettings OFF =
            new HelperSettings(false, null, null, true, true, true, 24, Duration.ofSeconds(30));
}
