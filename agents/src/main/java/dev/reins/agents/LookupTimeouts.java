package dev.reins.agents;

import java.time.Duration;

/** The time limits on waiting for a lookup on the network. The lookup itself goes on. */
final class LookupTimeouts {
    /** When there is something else to go on with. */
    static final Duration BRIEF = Duration.ofSeconds(4);

    private static final Duration FULL = Duration.ofSeconds(12);

    private LookupTimeouts() {}

    static Duration with(boolean fallback) {
        return fallback ? BRIEF : FULL;
    }
}
