package dev.reins.store.settings;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A {@code review_agent}. With neither an agent nor a server, the session's own agent reviews.
 *
 * @param agent may name an agent of the catalogue, and so is not checked
 * @param namedTool null for the usual one
 * @param namedTimeout null for the usual one
 */
public record ReviewerSettings(
        boolean enabled,
        @Nullable String agent,
        @Nullable McpSettings server,
        @Nullable String namedTool,
        @Nullable String model,
        @Nullable Duration namedTimeout) {

    /** What holds where the settings say nothing. */
    public static final ReviewerSettings USUAL = new ReviewerSettings(true, null, null, null, null, null);

    /** The server's tool that judges. */
    public String tool() {
        return namedTool != null ? namedTool : "review_permission";
    }

    /** How long a verdict may take, once the reviewer is ready. An agent has a model to ask first. */
    public Duration timeout() {
        return namedTimeout != null ? namedTimeout : Duration.ofSeconds(server != null ? 10 : 30);
    }

    /** Whether it says who reviews. */
    public boolean hasTarget() {
        return agent != null || server != null;
    }

    /** With what one agent's entry says: another reviewer, or only other details for this one. Off in either is off. */
    public ReviewerSettings under(ReviewerSettings own) {
        ReviewerSettings base = own.hasTarget() ? own : this;
        return new ReviewerSettings(
                enabled && own.enabled,
                base.agent,
                base.server,
                own.namedTool != null ? own.namedTool : base.namedTool,
                own.model != null ? own.model : base.model,
                own.namedTimeout != null ? own.namedTimeout : base.namedTimeout);
    }
}
