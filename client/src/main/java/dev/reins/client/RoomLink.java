package dev.reins.client;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.dialect.Reader;
import dev.reins.client.dialect.RoomFrame;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Capability;
import dev.reins.client.model.Event;
import dev.reins.client.model.Room;
import dev.reins.client.model.Room.Peer;
import dev.reins.client.model.Traffic;
import dev.reins.client.timeline.Bookmark;
import dev.reins.client.timeline.LocalEvents;
import dev.reins.client.timeline.RoomEvents;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One connection's part in a room, if it is in one. The client's lock guards it.
 *
 * <p>A hub replays the room before it answers the handshake. That waits in a backlog until the session is open and takes its
 * seat; then the session gets what it does not have yet, and from there on each frame as it comes.
 */
final class RoomLink {
    final Presence presence;
    final RoomQuestions questions;

    private final Core core;
    private final Backlog backlog = new Backlog();
    private final boolean inRoom;
    private @Nullable String prefix;
    private @Nullable LiveSession seated;
    private @Nullable Room published;

    /** {@code key} is null if the transport names no room. */
    RoomLink(Core core, @Nullable String key, @Nullable Peer self) {
        this.core = core;
        this.inRoom = key != null;
        this.presence = new Presence(requireNonNullElse(key, ""), self == null ? null : self.id());
        this.questions = new RoomQuestions(core, this);
    }

    boolean isRoom() {
        return inRoom;
    }

    boolean hasControls() {
        return prefix != null;
    }

    /** The method of one of the room's controls, in the spelling first heard; null if the hub has shown none. */
    @Nullable
    String control(String name) {
        return prefix != null ? prefix + name : null;
    }

    @Nullable
    LiveSession seated() {
        return seated;
    }

    @Nullable
    Room snapshot() {
        return inRoom ? presence.snapshot() : null;
    }

    /** Keeps an update back if it has to wait for the session, and says whether it did. */
    boolean holds(Traffic update) {
        if (inRoom && seated == null) {
            backlog.add(update, null);
            return true;
        }
        return false;
    }

    void heard(RoomFrame frame, Traffic traffic) {
        boolean news = prefix == null;
        if (news) {
            prefix = frame.prefix();
        }
        LiveSession session = seated;
        String name = presence.label(frame.peer().id());
        if (session != null
                && frame.is(RoomMethods.TURN_STARTED)
                && session.dispatcher.offers.isOut()
                && presence.couldBeSelf(frame.peer().id())) {
            presence.identify(frame.peer().id());
        }
        presence.apply(frame);
        if (session != null) {
            if (news) {
                session.note(RoomEvents.shared());
            }
            session.accept(traffic);
            announce(session, frame, name);
            apply(session, frame);
            publish(session);
        } else if (frame.name().startsWith("turn_")) {
            backlog.add(traffic, frame);
        }
        questions.heard(frame);
    }

    private void announce(LiveSession session, RoomFrame frame, String name) {
        Peer peer = frame.peer();
        String canceller = frame.text("cancelledBy");
        String remark = switch (frame.name()) {
            case RoomMethods.PEER_JOINED -> peer.label() + " joined the room.";
            case RoomMethods.PEER_LEFT -> name + " left the room.";
            case RoomMethods.QUEUE_ITEM_ADDED -> peer.label() + " queued a prompt.";
            case RoomMethods.TURN_CANCELLED ->
                presence.label(canceller)
                        + (frame.text("reason").equals("hard_steer") ? " steered" : " cancelled")
                        + " the turn.";
            default -> null;
        };
        if (remark != null && !presence.isSelf(peer.id()) && !presence.isSelf(canceller)) {
            session.note(LocalEvents.remark(remark));
        }
    }

    private void apply(LiveSession session, RoomFrame frame) {
        RoomOffers offers = session.dispatcher.offers;
        switch (frame.name()) {
            case RoomMethods.TURN_STARTED -> {
                Peer peer = frame.peer();
                boolean own = presence.isSelf(peer.id());
                session.replay.answered(false);
                boolean called = own && offers.claim(frame);
                Json content = frame.params().get("content");
                session.note(RoomEvents.started(
                        frame.turn(), peer.id(), own ? null : Presence.label(peer), called, content));
                offers.announced();
            }
            case RoomMethods.TURN_CANCELLED -> session.note(RoomEvents.cancelled());
            case RoomMethods.TURN_COMPLETE -> {
                offers.turnEnded();
                session.note(RoomEvents.complete(
                        frame.turn(), frame.params().get("stopReason").string()));
            }
            case RoomMethods.QUEUE_ITEM_REMOVED ->
                offers.removed(frame.text("queueItemId"), presence.label(frame.text("removedBy")));
            default -> {}
        }
    }

    /** A load has some hubs replay the session to every peer, so it is kept for a room that shows no sign of holding one. */
    boolean needsLoad(LiveSession session) {
        AgentInfo agent = core.dialect().agent();
        return backlog.isEmpty()
                && (!session.isKnown() || session.timeline.hasHistory())
                && (agent.supports(Capability.LOAD) || agent.supports(Capability.RESUME));
    }

    /** Seats the session with which the room has answered {@code session/new}. */
    void seat(LiveSession session) {
        Bookmark mark = session.timeline.bookmark();
        boolean knows = mark.turn() != null && mark.session().equals(session.id());
        catchUp(session, knows ? backlog.takeAfter(mark, false, session::owns) : backlog.takeAll());
        share(session);
    }

    /**
     * Seats a session that was asked for by its id.
     *
     * @param current the room's answer to {@code session/new}; null if the session was loaded instead
     * @param opening the records of the handshake and of that call, which tell the timeline that the agent is a new one
     */
    void seatAgain(LiveSession session, @Nullable Json current, List<Traffic> opening) {
        String id = session.id();
        if (current != null && !id.equals(Reader.SILENT.id(current, "sessionId")) && !backlog.tellsOf(id)) {
            throw new AcpException("The room holds another session than " + id + " now. Join it without naming one.");
        } else if (!session.isKnown()) {
            opening.forEach(session::accept);
            catchUp(session, backlog.takeAll());
        } else {
            session.note(RoomEvents.rejoined());
            catchUp(session, backlog.takeAfter(session.timeline.bookmark(), current == null, session::owns));
            if (current == null && !session.timeline.inTurn()) {
                opening.forEach(session::accept);
            }
        }
        share(session);
    }

    private void share(LiveSession session) {
        seated = session;
        if (!session.timeline.inTurn()) {
            presence.forgetQueue();
        }
        if (prefix != null) {
            session.note(RoomEvents.shared());
        }
    }

    /** What a session has missed is news to its listeners only if it was open all along. */
    private void catchUp(LiveSession session, Backlog.News news) {
        boolean quiet = !session.isSuspended();
        if (quiet) {
            session.note(RoomEvents.catchingUp(true));
        }
        if (session.timeline.inTurn() && !news.continues()) {
            session.note(LocalEvents.detached("The room has ended since, so this turn may have run in part."));
        } else if (!session.timeline.inTurn()
                && news.continues()
                && !session.timeline.bookmark().complete()) {
            session.note(RoomEvents.resumed());
        }
        if (news.start() != null) {
            session.note(RoomEvents.bookmark(news.start()));
        }
        if (backlog.wasCut() && !news.continues()) {
            session.note(LocalEvents.warning("The room's history is larger than " + (HeldFrame.MAX_CHARS >> 20)
                    + " MiB, so its start is left out."));
        }
        for (Backlog.Item item : news.items()) {
            if (item.frame() != null) {
                apply(session, item.frame());
            } else {
                core.sessions.update(session, item.held().traffic());
            }
        }
        if (quiet) {
            session.note(RoomEvents.catchingUp(false));
        }
    }

    /** The session is open, and so can be told who is there and be asked. */
    void attached(LiveSession session) {
        if (session == seated) {
            publish(session);
            questions.review();
        }
    }

    private void publish(LiveSession session) {
        Room now = presence.snapshot();
        if (session.isAttached() && !now.equals(published)) {
            published = now;
            core.emit(session, new Event.RoomChanged(session.id(), now));
        }
    }
}
