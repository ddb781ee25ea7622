package dev.reins.client.timeline;

import dev.reins.client.json.Json;
import org.jspecify.annotations.Nullable;

/** The local records of what a room has announced, in one spelling. They are part of the journal's format. */
public final class RoomEvents {
    static final String TYPE = "room";
    static final String SHARED = "shared";
    static final String CATCHING_UP = "catching_up";
    static final String CAUGHT_UP = "caught_up";
    static final String REJOINED = "rejoined";
    static final String BOOKMARK = "bookmark";
    static final String STARTED = "turn_started";
    static final String RESUMED = "turn_resumed";
    static final String CANCELLED = "turn_cancelled";
    static final String COMPLETE = "turn_complete";

    private RoomEvents() {}

    private static Json event(String name) {
        return Json.object("type", TYPE, "event", name);
    }

    /** The hub announces turns, so from here on a prompt begins none until it has been announced. */
    public static Json shared() {
        return event(SHARED);
    }

    /** What lies between the two is history, and not new output. */
    public static Json catchingUp(boolean begins) {
        return event(begins ? CATCHING_UP : CAUGHT_UP);
    }

    /** The same session goes on over a new connection, on which the calls of the old one get no reply. */
    public static Json rejoined() {
        return event(REJOINED);
    }

    /** The session has all that the room has up to this place. */
    public static Json bookmark(Bookmark place) {
        return event(BOOKMARK)
                .with("turn", place.turn())
                .with("peer_id", place.peerId())
                .with("updates", place.updates())
                .with("complete", place.complete());
    }

    /**
     * A turn began.
     *
     * @param author what to call the peer whose prompt it is; null for this client
     * @param called whether it is the prompt call that this client has pending
     */
    public static Json started(String turn, String peerId, @Nullable String author, boolean called, Json content) {
        return event(STARTED)
                .with("turn", turn)
                .with("peer_id", peerId)
                .with("author", author)
                .with("called", called)
                .with("content", content);
    }

    /** The latest turn, which was cut off here, went on in the room. */
    public static Json resumed() {
        return event(RESUMED);
    }

    public static Json cancelled() {
        return event(CANCELLED);
    }

    /** The stop reason is null if the prompt failed. */
    public static Json complete(String turn, @Nullable String stopReason) {
        return event(COMPLETE).with("turn", turn).with("stop_reason", stopReason);
    }
}
