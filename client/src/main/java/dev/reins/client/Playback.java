package dev.reins.client;

import dev.reins.client.model.SessionState;
import dev.reins.client.model.Traffic;
import dev.reins.client.timeline.Timeline;

/** Rebuilds a session from what a {@link Recorder.Sink} was given, with no agent. One thread may use it at a time. */
public final class Playback {
    private final Timeline timeline = new Timeline(event -> {}, ending -> {});

    /** Starts with an empty session. */
    public Playback() {}

    /** Applies the next record. */
    public void add(Traffic traffic) {
        timeline.accept(traffic);
    }

    /** The session as it was after the latest record. */
    public SessionState state() {
        return timeline.state();
    }
}
