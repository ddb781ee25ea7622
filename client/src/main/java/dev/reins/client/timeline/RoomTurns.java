package dev.reins.client.timeline;

import dev.reins.client.dialect.Contents;
import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The turns of a session that several clients share, which the hub begins and ends. */
final class RoomTurns {
    private final Conversation root;
    private final Predicate<String> isPending;
    private boolean shared;
    private String session = "";
    private @Nullable String turn;
    private String peerId = "";
    private long updates;
    private boolean complete;

    /** The prompt call that waits to be announced. */
    private @Nullable String offered;

    /** The call that began the announced turn. Its reply comes after the turn's end, but says more. */
    private @Nullable String call;

    /** The end of that turn, in case the next begins before the reply is there. */
    private @Nullable Json deferred;

    RoomTurns(Conversation root, Predicate<String> isPending) {
        this.root = root;
        this.isPending = isPending;
    }

    /** Whether the prompt of this call is left for the hub to announce, which may also turn it away. */
    boolean takes(String callId) {
        offered = callId;
        root.turns.offered(shared);
        return shared;
    }

    /** The call has been announced or answered. */
    void settled(@Nullable String callId) {
        if (callId != null && callId.equals(offered)) {
            offered = null;
            root.turns.offered(false);
        }
    }

    void disconnected() {
        shared = false;
        settled(offered);
    }

    void count(long more) {
        updates += more;
    }

    Bookmark bookmark() {
        return new Bookmark(turn == null ? root.id() : session, turn, peerId, updates, complete);
    }

    void apply(Json event) {
        switch (event.get("event").string("")) {
            case RoomEvents.SHARED -> shared = true;
            case RoomEvents.CATCHING_UP -> root.shared.catchingUp = true;
            case RoomEvents.CAUGHT_UP -> root.shared.catchingUp = false;
            case RoomEvents.REJOINED -> {
                disconnected();
                endDeferred();
            }
            case RoomEvents.BOOKMARK -> mark(event);
            case RoomEvents.STARTED -> started(event);
            case RoomEvents.RESUMED -> root.turns.announced(null);
            case RoomEvents.CANCELLED -> root.turns.cancelling();
            case RoomEvents.COMPLETE -> completed(event);
            default -> {}
        }
    }

    private void started(Json event) {
        String callId = event.get("called").isTrue() ? offered : null;
        // The first hubs say nothing to a lone peer until its prompt is out, and so has begun its turn here.
        boolean begun = callId != null && root.turns.isOpen() && root.turns.isFor(callId);
        if (!begun) {
            endDeferred();
            root.turns.announcedEnd(null);
            root.turns.announced(callId);
            List<Content> prompt = root.reader.list(event, "content", Contents::read);
            if (!prompt.isEmpty()) {
                root.messages.prompted(prompt, event.get("author").string());
            }
        }
        settled(callId);
        call = callId;
        mark(event);
    }

    private void mark(Json event) {
        session = root.id();
        turn = event.get("turn").string();
        peerId = event.get("peer_id").string("");
        updates = event.get("updates").integer(0);
        complete = event.get("complete").isTrue();
    }

    private void completed(Json event) {
        complete = true;
        deferred = event;
        if (call == null || !isPending.test(call)) {
            endDeferred();
        }
    }

    private void endDeferred() {
        Json end = deferred;
        deferred = null;
        if (end != null) {
            root.turns.announcedEnd(end.get("stop_reason").string());
        }
    }
}
