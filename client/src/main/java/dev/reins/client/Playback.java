package dev.reins.client;

import dev.reins.client.model.SessionState;
import dev.reins.client.model.Traffic;
import dev.reins.client.timeline.Timeline;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds a session from what a {@link Recorder.Sink} was given, with no agent. One thread may use it at a time, and none
 * after a client has taken it over to open a session.
 */
public final class Playback {
    private @Nullable Timeline timeline = new Timeline();

    /** Starts with an empty session. */
    public Playback() {}

    /** Applies the next record. */
    public void add(Traffic traffic) {
        timeline().accept(traffic);
    }

    /** The session as it was after the latest record. */
    public SessionState state() {
        return timeline().state();
    }

    Timeline takeOver() {
        Timeline taken = timeline();
        timeline = null;
        return taken;
    }

    private Timeline timeline() {
        if (timeline == null) {
            throw new IllegalStateException("A client has taken this playback over");
        }
        return timeline;
    }
}
