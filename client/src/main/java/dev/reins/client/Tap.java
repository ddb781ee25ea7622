package dev.reins.client;

import dev.reins.client.model.StopReason;
import dev.reins.client.model.Traffic;

/**
 * Sees a session's records as its journal has them, with the start and the end of each turn in their places. Like a {@link
 * Recorder} it is called in line, so it must not block or call the client. It may close its own subscription.
 */
@FunctionalInterface
public interface Tap {
    /** The next record is a turn's first. A tap that is added during a turn is told of that turn at once. */
    default void turnBegan(int turn) {}

    /** The next record, unmasked. */
    void record(Traffic traffic);

    /** The latest record ended the turn. */
    default void turnEnded(StopReason reason) {}
}
