package dev.reins.agents;

import java.time.Duration;

/** How long a caller is kept waiting for a lookup. The lookup itself goes on. */
final class Patience {
    /** When there is something else to go on with. */
    static final Duration BRIEF = Duration.ofSeconds(4);

    private static final Duration FULL = Duration.ofSeconds(12);

    private Patience() {}

    static Duration with(boolean fallback) {
        return fallback ? BRIEF : FULL;
    }
}
