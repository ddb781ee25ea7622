package dev.reins.sessions.plan;

import dev.reins.store.input.UsageException;
import dev.reins.store.settings.AgentSettings;
import dev.reins.store.settings.SandboxSettings;
import dev.reins.store.settings.Settings;
import dev.reins.store.settings.Template;
import org.jspecify.annotations.Nullable;

/** Settles whether a session is confined. A flag comes first, then the mode auto, a saved session's own past, and the settings. */
final class SandboxChoice {
    private SandboxChoice() {}

    /** {@code settings} are those under the session's template. */
    static SandboxSettings of(
            SessionRequest request,
            String approve,
            Settings settings,
            @Nullable AgentSettings entry,
            @Nullable Template template,
            boolean wasConfined) {
        SandboxSettings merged =
                entry == null ? settings.sandbox() : settings.sandbox().plus(entry.sandbox());
        Boolean flag = request.sandbox();
        if (approve.equals("auto") && Boolean.FALSE.equals(flag)) {
            throw new UsageException(
                    "The approval mode auto relies on the sandbox. Leave out --no-sandbox, or choose another mode with --approve.");
        } else if (flag != null) {
            return merged.withEnabled(flag);
        } else if (approve.equals("auto") || wasConfined) {
            return merged.withEnabled(true);
        }
        return template == null || template.sandbox().enabled() == null
                ? merged
                : merged.withEnabled(template.sandbox().enabled());
    }
}
