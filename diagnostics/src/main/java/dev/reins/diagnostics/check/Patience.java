package dev.reins.diagnostics.check;

import java.time.Duration;

/**
 * How long an agent may be silent while it is waited for. One that goes on talking gets twice as long.
 *
 * @param start for the answer to {@code initialize}
 * @param answer for that to a session method
 * @param turn for the end of a turn
 * @param brief for what takes no work: the end of a cancelled turn, and a refusal
 */
public record Patience(Duration start, Duration answer, Duration turn, Duration brief) {
    public static final Patience USUAL = new Patience(
            Duration.ofSeconds(30), Duration.ofSeconds(30), Duration.ofSeconds(45), Duration.ofSeconds(10));

    public static Patience of(Duration always) {
        return new Patience(always, always, always, always);
    }

    public Patience withStart(Duration other) {
        return new Patience(other, answer, turn, brief);
    }
}
