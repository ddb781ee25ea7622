package dev.reins.client;

import static java.util.Objects.requireNonNull;

import dev.reins.client.Sessions.SessionOpening;
import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.dialect.FieldReader;
import dev.reins.client.dialect.RpcRequest;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.NotSupportedException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Event;
import dev.reins.client.model.Room;
import dev.reins.client.model.Room.Peer;
import dev.reins.client.model.Traffic;
import dev.reins.client.room.RoomBacklog;
import dev.reins.client.room.RoomFrame;
import dev.reins.client.room.RoomState;
import dev.reins.client.rpc.HeldFrame;
import dev.reins.client.rpc.InboundRequest;
import dev.reins.client.timeline.Bookmark;
import dev.reins.client.timeline.LocalEvents;
import dev.reins.client.timeline.RoomEvents;
import dev.reins.client.timeline.Timeline;
import dev.reins.client.transport.RemoteAgent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Shares one session with the other peers of a hub's room. The client's lock guards it.
 *
 * <p>A hub replays the room before it answers the handshake. That waits in a backlog until the session is open and has joined;
 * then the session gets what it does not have yet, and from there on each frame as it comes.
 */
final class RoomSharing implements SessionSharing {
    private final ClientCore core;
    private final RemoteAgent hub;

    // These belong to the latest connection.
    RoomState state;

    @Nullable
    LiveSession joined;

    private RoomQuestions questions;
    private RoomBacklog backlog;
    private @Nullable String prefix;
    private @Nullable Room published;

    RoomSharing(ClientCore core, RemoteAgent hub) {
        this.core = core;
        this.hub = hub;
        newConnection();
    }

    @Override
    public void newConnection() {
        state = new RoomState(requireNonNull(hub.room()), hub.peer());
        questions = new RoomQuestions(core, this);
        backlog = new RoomBacklog();
        prefix = null;
        joined = null;
        published = null;
    }

    @Override
    public boolean ownsAgent() {
        return false;
    }

    @Override
    public boolean keepsTurn() {
        return hasControls();
    }

    @Override
    public Room room() {
        return state.snapshot();
    }

    @Override
    public SharedQueue newQueue(LiveSession session, Dispatcher dispatcher) {
        return new RoomPrompts(core, this, session, dispatcher);
    }

    private static RoomPrompts promptsOf(LiveSession session) {
        return (RoomPrompts) session.dispatcher.shared;
    }

    /** Whether the hub has shown that it speaks the room dialect. */
    boolean hasControls() {
        return prefix != null;
    }

    /** The method of one of the room's controls, with the prefix first heard. */
    String control(String name) {
        return requireNonNull(prefix) + name;
    }

    @Override
    public void admit(InboundRequest request, Router router) {
        String method = request.method();
        if (core.extensions.find(method) != null) {
            router.serve(request);
        } else if (method.equals(AcpMethods.REQUEST_PERMISSION) || method.equals(AcpMethods.ELICITATION_CREATE)) {
            questions.admit(request, () -> router.serve(request));
        } else {
            // Files and terminals are the hub's to serve, and an error from here would be the whole room's answer.
            request.drop();
        }
    }

    @Override
    public boolean leavesToOthers(OpenQuestion question, @Nullable String reason) {
        return questions.leaveToOthers(question, reason);
    }

    @Override
    public void cancelTurn(LiveSession session) {
        if (session.isSuspended()) {
            session.note(LocalEvents.warning("The cancel did not reach the room, so the turn may go on there."));
        } else if (hasControls()) {
            session.send(control(RoomMethods.CANCEL_ACTIVE_TURN), Json.object());
            session.note(RoomEvents.cancelled());
        } else {
            SessionSharing.super.cancelTurn(session);
        }
    }

    @Override
    public String disconnectWording() {
        return "Reins left the room.";
    }

    /** The running turn and its questions are left to the others. */
    @Override
    public void leave(LiveSession session) {
        questions.leave();
        session.dispatcher.hold(new AcpException("The client left the room."));
    }

    /** Takes the room's own notifications, and keeps the updates that have to wait for the session. */
    @Override
    public boolean takes(String method, Json params, Traffic notification) {
        if (method.equals(AcpMethods.SESSION_UPDATE)) {
            if (joined == null) {
                backlog.add(notification, null);
            }
            return joined == null;
        }
        RoomFrame frame = RoomFrame.read(method, params);
        if (frame != null) {
            receive(frame, notification);
        }
        return frame != null;
    }

    private void receive(RoomFrame frame, Traffic traffic) {
        boolean first = prefix == null;
        if (first) {
            prefix = frame.prefix();
        }
        LiveSession session = joined;
        String name = state.label(frame.peer().id());
        boolean mayBeOurs = frame.is(RoomMethods.TURN_STARTED)
                && state.couldBeSelf(frame.peer().id());
        if (session != null && mayBeOurs && promptsOf(session).awaitsAnnouncement()) {
            state.identify(frame.peer().id());
        }
        state.apply(frame);
        if (session != null) {
            if (first) {
                session.note(RoomEvents.shared());
            }
            session.accept(traffic);
            announce(session, frame, name);
            apply(session, frame);
            publish(session);
        } else if (frame.name().startsWith("turn_")) {
            backlog.add(traffic, frame);
        }
        questions.receive(frame);
    }

    private void announce(LiveSession session, RoomFrame frame, String name) {
        Peer peer = frame.peer();
        String canceller = frame.text("cancelledBy");
        String stopped = frame.text("reason").equals("hard_steer") ? " steered" : " cancelled";
        String remark = switch (frame.name()) {
            case RoomMethods.PEER_JOINED -> peer.label() + " joined the room.";
            case RoomMethods.PEER_LEFT -> name + " left the room.";
            case RoomMethods.QUEUE_ITEM_ADDED -> peer.label() + " queued a prompt.";
            case RoomMethods.TURN_CANCELLED -> state.label(canceller) + stopped + " the turn.";
            default -> null;
        };
        if (remark != null && !state.isSelf(peer.id()) && !state.isSelf(canceller)) {
            session.note(LocalEvents.remark(remark));
        }
    }

    private void apply(LiveSession session, RoomFrame frame) {
        RoomPrompts prompts = promptsOf(session);
        switch (frame.name()) {
            case RoomMethods.TURN_STARTED -> {
                Peer peer = frame.peer();
                boolean own = state.isSelf(peer.id());
                session.replay.answered(false);
                boolean called = own && prompts.claim(frame);
                Json content = frame.params().get("content");
                session.note(RoomEvents.started(
                        frame.turn(), peer.id(), own ? null : RoomState.label(peer), called, content));
                prompts.announced();
            }
            case RoomMethods.TURN_CANCELLED -> session.note(RoomEvents.cancelled());
            case RoomMethods.TURN_COMPLETE -> {
                prompts.turnEnded();
                session.note(RoomEvents.complete(frame.turn(), frame.textOrNull("stopReason")));
            }
            case RoomMethods.QUEUE_ITEM_REMOVED ->
                prompts.removed(frame.text("queueItemId"), state.label(frame.text("removedBy")));
            default -> {}
        }
    }

    @Override
    public void requireCapacity() {
        if (joined != null) {
            throw new NotSupportedException("A room holds one session, and this client has joined it already.");
        }
    }

    @Override
    public void open(Sessions sessions, SessionOpening opening) {
        LiveSession session = opening.session();
        if (!session.isNamed()) {
            RpcRequest call = opening.request().get();
            if (call.method().equals(AcpMethods.SESSION_FORK)) {
                throw new NotSupportedException("A room holds one session, so that cannot be forked there.");
            }
            sessions.openWith(call, opening, () -> join(session));
            return;
        }
        // The timeline hears of this exchange only after the reply, which shows what the room holds.
        boolean loads = needsLoad(session);
        RpcRequest call = loads ? opening.request().get() : core.dialect().newSession(opening.setup());
        List<Traffic> records = new ArrayList<>(sessions.preamble);
        session.beginOpening(opening.setup(), List.of());
        sessions.send(call, opening, records::add, result -> {
            rejoin(session, loads ? null : result, records);
            session.replay.answered(call.method().equals(AcpMethods.SESSION_LOAD) && !session.timeline.inTurn());
        });
    }

    /** A load has some hubs replay the session to every peer, so it is kept for a room that shows no sign of holding one. */
    private boolean needsLoad(LiveSession session) {
        boolean hasPast = !session.isKnown() || session.timeline.hasHistory();
        return backlog.isEmpty() && hasPast && core.dialect().canResume();
    }

    /** Joins with the session with which the room has answered {@code session/new}. */
    private void join(LiveSession session) {
        if (joined == null && session.isNamed()) {
            Bookmark mark = session.timeline.bookmark();
            boolean knows = mark.turn() != null && mark.session().equals(session.id());
            catchUp(session, knows ? backlog.takeAfter(mark, false, session::owns) : backlog.takeAll());
            share(session);
        }
    }

    /**
     * Joins with a session that was asked for by its id.
     *
     * @param current the room's answer to {@code session/new}; null if the session was loaded instead
     * @param opening the records of the handshake and of that call, which tell the timeline that the agent is a new one
     */
    private void rejoin(LiveSession session, @Nullable Json current, List<Traffic> opening) {
        String id = session.id();
        if (current != null && !id.equals(FieldReader.SILENT.id(current, "sessionId")) && !backlog.tellsOf(id)) {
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
        joined = session;
        if (!session.timeline.inTurn()) {
            state.forgetQueue();
        }
        if (prefix != null) {
            session.note(RoomEvents.shared());
        }
    }

    /** What a session has missed is missed to its listeners only if it was open all along. */
    private void catchUp(LiveSession session, RoomBacklog.Missed missed) {
        boolean quiet = !session.isSuspended();
        if (quiet) {
            session.note(RoomEvents.catchingUp(true));
        }
        Timeline timeline = session.timeline;
        if (timeline.inTurn() && !missed.continues()) {
            session.note(LocalEvents.detached("The room has ended since, so this turn may have run in part."));
        } else if (!timeline.inTurn()
                && missed.continues()
                && !timeline.bookmark().complete()) {
            session.note(RoomEvents.resumed());
        }
        if (missed.start() != null) {
            session.note(RoomEvents.bookmark(missed.start()));
        }
        if (backlog.wasCut() && !missed.continues()) {
            session.note(LocalEvents.warning("The room's history is larger than " + (HeldFrame.MAX_CHARS >> 20)
                    + " MiB, so its start is left out."));
        }
        for (RoomBacklog.Replayed item : missed.items()) {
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

    @Override
    public void attached(LiveSession session) {
        if (session == joined) {
            publish(session);
            questions.attached();
        }
    }

    private void publish(LiveSession session) {
        Room now = state.snapshot();
        if (session.isAttached() && !now.equals(published)) {
            published = now;
            core.emit(session, new Event.RoomChanged(session.id(), now));
        }
    }
}
