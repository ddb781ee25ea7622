package dev.reins.cli.serve;

import java.time.Duration;
import java.util.function.Consumer;

/**
 * Decides when the hub of {@code reins app} is no longer wanted. It counts beats and not time, so that a machine which
 * wakes from sleep gives its windows the chance to connect again. One thread uses it.
 */
final class IdleShutdown {
    static final Duration TICK = Duration.ofMillis(250);

    /** Twenty seconds, for a reload, a lost connection or a change of mind. */
    static final int GRACE_TICKS = 80;

    /** A reload is over by then, and is not worth a word. */
    private static final int QUIET_TICKS = 8;

    private final Consumer<String> log;
    private boolean visited;
    private boolean logged;
    private int ticksAlone;
    private int ticksIdle;

    IdleShutdown(Consumer<String> log) {
        this.log = log;
    }

    /** One beat. Until a window has come, the hub waits however long that takes. */
    void tick(boolean visitors, boolean atWork) {
        visited |= visitors;
        logged &= !visitors;
        ticksAlone = visitors || !visited ? 0 : ticksAlone + 1;
        ticksIdle = ticksAlone == 0 || atWork ? 0 : ticksIdle + 1;
        if (atWork && ticksAlone >= QUIET_TICKS && !logged) {
            logged = true;
            log.accept("The window has closed, and a session is still working or waiting for you. It goes on."
                    + " `reins app` opens the window again, and Ctrl+C stops everything.");
        }
    }

    boolean isDue() {
        return ticksIdle >= GRACE_TICKS;
    }
}
