package dev.reins.client.model;

import dev.reins.client.json.Json;
import java.time.Instant;

/**
 * One record of a connection: a line of a journal or a trace. A session's state follows from its records alone.
 *
 * @param text the frame exactly as it crossed the wire, the line of noise or stderr, or the local event's JSON
 * @param json the frame or the local event; absent for noise and stderr
 */
public record Traffic(Instant time, Source source, String text, Json json) {
    /** The record of something that happened in Reins. */
    public static Traffic event(Instant time, Json event) {
        return new Traffic(time, Source.REINS, event.toString(), event);
    }

    /** This record with another frame or event in the place of its own. */
    public Traffic with(Json other) {
        return new Traffic(time, source, other.toString(), other);
    }

    /** Where a record comes from. */
    public enum Source {
        /** A frame that Reins sent. */
        CLIENT,
        /** A frame that the agent sent. */
        AGENT,
        /** A line on the agent's stdout that was no message, or a reply that settled nothing. */
        NOISE,
        /** A line on the agent's stderr. */
        STDERR,
        /** Something that happened in Reins, such as a decision. */
        REINS
    }
}
