package dev.reins.client.room;

import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.dialect.FieldReader;
import dev.reins.client.model.Traffic;
import dev.reins.client.rpc.HeldFrame;
import dev.reins.client.timeline.Bookmark;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The updates and turns that a room sent before the session was open here. Past its limit, the oldest go. */
public final class RoomBacklog {
    /** An update, or else the frame that marks the start or the end of a turn. */
    public record Replayed(
            HeldFrame held,
            @Nullable String sessionId,
            @Nullable RoomFrame frame) {
        boolean is(String name) {
            return frame != null && frame.is(name);
        }

        boolean counts(Predicate<String> owns) {
            return frame == null && (sessionId == null || owns.test(sessionId));
        }
    }

    /**
     * What a session does not have yet.
     *
     * @param continues whether that goes on from the session's latest turn
     * @param start the place in the room at which it starts, if that is not the one that the session has marked
     */
    public record Missed(
            List<Replayed> items,
            boolean continues,
            @Nullable Bookmark start) {}

    private final Deque<Replayed> items = new ArrayDeque<>();
    private long chars;
    private boolean cut;

    public void add(Traffic traffic, @Nullable RoomFrame frame) {
        String id = frame != null ? null : FieldReader.SILENT.id(traffic.json().get("params"), "sessionId");
        items.add(new Replayed(new HeldFrame(traffic), id == null ? null : id.intern(), frame));
        chars += traffic.text().length();
        while (chars > HeldFrame.MAX_CHARS) {
            chars -= items.remove().held().text().length();
            cut = true;
        }
    }

    public boolean isEmpty() {
        return items.isEmpty();
    }

    public boolean wasCut() {
        return cut;
    }

    public boolean tellsOf(String sessionId) {
        return items.stream().anyMatch(item -> sessionId.equals(item.sessionId()));
    }

    public Missed takeAll() {
        List<Replayed> all = List.copyOf(items);
        items.clear();
        chars = 0;
        return new Missed(all, false, null);
    }

    /** Empties the backlog. If this client has just {@code loaded} the session, the room can have added nothing to it unmarked. */
    public Missed takeAfter(Bookmark mark, boolean loaded, Predicate<String> owns) {
        List<Replayed> all = takeAll().items();
        int start = all.size() - 1;
        while (start >= 0 && !begins(all.get(start), mark)) {
            start--;
        }
        if (start >= 0 || (mark.turn() == null && !loaded)) {
            return new Missed(all.subList(skip(all, start + 1, mark, owns), all.size()), start >= 0, null);
        }
        // A room that lacks the turn began after it, so what precedes its own turns is the agent's replay of a load.
        Bookmark place = new Bookmark(mark.session(), null, "", 0, false);
        int next = 0;
        for (; next < all.size() && (loaded || !all.get(next).is(RoomMethods.TURN_STARTED)); next++) {
            place = past(all.get(next), place, owns);
        }
        return new Missed(all.subList(next, all.size()), false, place);
    }

    /** The index of the first item that lies past the mark, within the turn that goes on at {@code from}. */
    private static int skip(List<Replayed> all, int from, Bookmark mark, Predicate<String> owns) {
        boolean awaitsEnd = mark.complete();
        long left = mark.updates();
        int next = from;
        for (; next < all.size() && (left > 0 || awaitsEnd); next++) {
            Replayed item = all.get(next);
            if (item.is(RoomMethods.TURN_STARTED) || (item.is(RoomMethods.TURN_COMPLETE) && !mark.complete())) {
                break;
            }
            awaitsEnd &= !item.is(RoomMethods.TURN_COMPLETE);
            left -= item.counts(owns) ? 1 : 0;
        }
        return next;
    }

    private static Bookmark past(Replayed item, Bookmark place, Predicate<String> owns) {
        RoomFrame frame = item.frame();
        if (frame != null && frame.is(RoomMethods.TURN_STARTED)) {
            return new Bookmark(place.session(), frame.turn(), frame.peer().id(), 0, false);
        }
        long updates = place.updates() + (item.counts(owns) ? 1 : 0);
        boolean complete = place.complete() || item.is(RoomMethods.TURN_COMPLETE);
        return new Bookmark(place.session(), place.turn(), place.peerId(), updates, complete);
    }

    private static boolean begins(Replayed item, Bookmark mark) {
        RoomFrame frame = item.frame();
        return frame != null
                && frame.is(RoomMethods.TURN_STARTED)
                && frame.turn().equals(mark.turn())
                && frame.peer().id().equals(mark.peerId());
    }
}
