package dev.reins.client;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.dialect.FieldReader;
import dev.reins.client.dialect.QuestionCodec;
import dev.reins.client.dialect.Quirks;
import dev.reins.client.json.Json;
import dev.reins.client.model.Event;
import dev.reins.client.model.LostOption;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.Traffic;
import dev.reins.client.timeline.Timeline;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds a session from what a {@link Recorder.Sink} was given, with no agent. One thread may use it at a time, and none
 * after a client has taken it over to open a session.
 */
public final class Playback {
    private @Nullable Timeline timeline = new Timeline();
    private final Taps taps = new Taps(timeline());

    /** Null if nobody listens. */
    private final @Nullable FieldReader questions;

    /** Starts with an empty session. */
    public Playback() {
        questions = null;
    }

    /** Tells a listener, from within {@link #add}, what each record does to the session. */
    public Playback(Consumer<? super Event.InSession> listener) {
        timeline().reportTo(listener::accept, ending -> {});
        questions = new FieldReader(
                what -> listener.accept(new Event.Forgiven(timeline().sessionId(), what)));
    }

    /** Shows a tap, from within {@link #add}, the records of a session that starts empty. What it throws, that throws. */
    public static Playback through(Tap tap) {
        Playback playback = new Playback();
        playback.timeline().reportTo(event -> {}, playback.taps::ended);
        playback.taps.add(tap);
        return playback;
    }

    /** The number of the latest turn, as a {@link Hook} has it; 0 before the first. */
    public int turnNumber() {
        return timeline().turnNumber();
    }

    /** Applies the next record. */
    public void add(Traffic traffic) {
        timeline().accept(traffic);
        taps.applied(traffic);
        if (questions != null && traffic.source() == Traffic.Source.AGENT) {
            readQuestion(questions, traffic.json());
        }
    }

    /** Nobody is asked now, but the listener hears what a live client would have forgiven. */
    private static void readQuestion(FieldReader reader, Json frame) {
        switch (frame.get("method").string("")) {
            case AcpMethods.REQUEST_PERMISSION -> QuestionCodec.permission(reader, "", null, frame.get("params"), null);
            case AcpMethods.ELICITATION_CREATE ->
                QuestionCodec.elicitation(reader, Quirks.NONE, "", null, frame.get("params"));
            default -> {}
        }
    }

    /** The session as it was after the latest record. */
    public SessionState state() {
        return timeline().state();
    }

    /** The options that the session still owed its agent after the latest record; see {@link Session#lostOptions}. */
    public List<LostOption> lostOptions() {
        return timeline().lostOptions();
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
