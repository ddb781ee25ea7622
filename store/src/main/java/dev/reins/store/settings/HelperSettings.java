package dev.reins.store.settings;

import static java.util.Objects.requireNonNullElse;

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

    static HelperSettings read(SettingNode helper) {

        SettingNode length = helper.get("fallback_title_characters");
        return new HelperSettings(
                helper.flag("enabled", OFF.enabled()),
                helper.text("agent"),
                helper.text("model"),
                helper.flag("generate_session_titles", OFF.titles()),
                helper.flag("summarize_turns", OFF.summaries()),
                helper.flag("collapse_execution_process", OFF.folds()),
                length == null ? OFF.fallbackTitleLength() : length.wholeNumber(8, 128),
                requireNonNullElse(ReadContext.timeout(helper), OFF.timeout()));
    }
}
