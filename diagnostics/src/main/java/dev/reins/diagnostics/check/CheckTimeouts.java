package dev.reins.diagnostics.check;

import java.time.Duration;

/**
 * The times for which an agent may be silent while the check waits. One that goes on talking gets twice as long.
 *
 * @param start for the answer to {@code initialize}
 * @param answer for that to a session method
 * @param turn for the end of a turn
 * @param brief for what takes no work: the end of a cancelled turn, and a refusal
 */
public record CheckTimeouts(Duration start, Duration answer, Duration turn, Duration brief) {
    public static final CheckTimeouts USUAL = new CheckTimeouts(
            Duration.ofSeconds(30), Duration.ofSeconds(30), Duration.ofSeconds(45), Duration.ofSeconds(10));

    public static CheckTimeouts of(Duration always) {
        return new CheckTimeouts(always, always, always, always);
    }

    public CheckTimeouts withStart(Duration other) {
        return new CheckTimeouts(other, answer, turn, brief);
    }
}
