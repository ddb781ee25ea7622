package dev.reins.server.room;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.json.Json;
import dev.reins.server.guard.CheckedParams;
import dev.reins.server.line.PeerRequestException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Routes one call of a peer in a hub's room to the handshake, the controls, the session or the agent. It runs under the
 * room's lock.
 *
 * @param broadcaster null until the room has its session
 */
record PeerCalls(
        String room,
        Handshake handshake,
        @Nullable RoomBroadcaster broadcaster,
        RoomPeer.PeerCall call,
        CheckedParams checked) {
    void run(String method) {
        Json params = checked.params();
        RoomPeer peer = call.peer();
        switch (method) {
            case AcpMethods.INITIALIZE ->
                call.follow(
                        handshake
                                .connect(params.get("protocolVersion").equals(Json.of(2)))
                                .thenApply(HandshakeResults::initialize),
                        result -> result);
            case AcpMethods.SESSION_NEW -> open(null);
            case AcpMethods.SESSION_LOAD, AcpMethods.SESSION_RESUME ->
                open(params.get("sessionId").string(""));
            case AcpMethods.SESSION_PROMPT -> controls().prompt(call, params);
            case AcpMethods.SESSION_CANCEL -> cancel();
            // The session stays open for the others.
            case AcpMethods.SESSION_CLOSE -> call.answer(Json.object());
            case AcpMethods.CANCEL_REQUEST -> peer.cancel(params.get("requestId"));
            case RoomMethods.AMUX + RoomMethods.QUEUE_PROMPT ->
                call.answer(controls().queue(peer, params));
            case RoomMethods.AMUX + RoomMethods.UNQUEUE_PROMPT ->
                call.answer(controls().unqueue(peer, params));
            case RoomMethods.AMUX + RoomMethods.STEER_ACTIVE_TURN ->
                call.answer(controls().steer(peer, params));
            case RoomMethods.AMUX + RoomMethods.CANCEL_ACTIVE_TURN -> {
                if (broadcaster == null) {
                    throw new PeerRequestException(Amux.NOT_NOW, "No turn is running.");
                }
                call.answer(controls().cancelActiveTurn(peer, params));
            }
            case AcpMethods.SESSION_FORK,
                    AcpMethods.SESSION_DELETE,
                    AcpMethods.SESSION_ATTACH,
                    AcpMethods.SESSION_DETACH,
                    AcpMethods.SESSION_STEERING -> throw unknown(method);
            default -> forward(method);
        }
    }

    private void open(@Nullable String id) {
        if (id != null && id.isEmpty()) {
            throw PeerRequestException.invalid("Give a sessionId.");
        }
        var _ = handshake.open(checked.params().with("sessionId", id)).whenComplete((opened, failure) -> {
            if (failure != null) {
                call.fail(failure);
            } else if (id != null && !id.equals(opened.session.id())) {
                call.fail(another());
            } else {
                Path cwd = opened.session.setup().cwd();
                boolean asAsked = checked.workspace() == null
                        && cwd.toString().equals(checked.params().get("cwd").string());
                Json result =
                        handshake.agent.results.session().with("sessionId", id == null ? opened.session.id() : null);
                call.answer(new CheckedParams(Json.ABSENT, asAsked ? null : cwd, checked.leftOut()).report(result));
                opened.ask(call.peer());
            }
        });
    }

    private void cancel() {
        if (broadcaster != null && isAboutAnother(broadcaster)) {
            broadcaster.session.notify(AcpMethods.SESSION_CANCEL, checked.params());
        } else if (broadcaster != null) {
            broadcaster.controls.cancel();
        }
        call.answer(Json.object());
    }

    private void forward(String method) {
        Json params = checked.params();
        if (RoomMethods.isOfRoom(method)) {
            throw unknown(method);
        } else if (!call.isRequest()) {
            requireStage().session.notify(method, params);
        } else if (params.get("sessionId").hasValue()) {
            call.follow(requireStage().session.requestAsync(method, params), checked::report);
        } else {
            var _ = handshake.connect(false).whenComplete((_, failure) -> {
                if (failure != null) {
                    call.fail(failure);
                } else {
                    call.follow(handshake.agent.client().requestAsync(method, params), checked::report);
                }
            });
        }
    }

    private TurnControls controls() {
        return requireStage().controls;
    }

    private RoomBroadcaster requireStage() {
        if (broadcaster == null) {
            throw PeerRequestException.invalid("The room has no session yet. Send session/new.");
        } else if (isAboutAnother(broadcaster)) {
            throw another();
        }
        return broadcaster;
    }

    /** The dialect's own notifications give the room's key as their sessionId, so that may come back. */
    private boolean isAboutAnother(RoomBroadcaster open) {
        Json named = checked.params().get("sessionId");
        return named.hasValue() && !named.equals(Json.of(open.session.id())) && !named.equals(Json.of(room));
    }

    private static PeerRequestException another() {
        return PeerRequestException.invalid(
                "A room has one session, and that is not it. Use another room, or a private connection.");
    }

    private static PeerRequestException unknown(String method) {
        return new PeerRequestException(PeerRequestException.METHOD_NOT_FOUND, "A room does not serve " + method + ".");
    }
}
