package dev.reins.server.room;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.conventions.RpcException;
import dev.reins.client.json.Json;
import dev.reins.server.peer.CheckedParams;
import dev.reins.server.room.RoomPeer.PeerCall;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Routes one call of a peer in a hub's room to the controls, the session or the agent. It runs under the room's lock. */
record PeerCalls(HubRoom room, PeerCall call, CheckedParams checked) {
    void run(String method) {
        Json params = checked.params();
        RoomPeer peer = call.peer();
        switch (method) {
            case AcpMethods.INITIALIZE -> {
                boolean offersV2 = params.get("protocolVersion").equals(Json.of(2));
                call.follow(room.agent.connect(offersV2).thenApply(HandshakeResults::initialize), same -> same);
            }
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
                if (room.broadcaster == null) {
                    throw new RpcException(Amux.NOT_NOW, "No turn is running.");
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
            throw RpcException.invalidParams("Give a sessionId.");
        }
        call.after(room.agent.open(checked.params().with("sessionId", id)), opened -> {
            if (id != null && !id.equals(opened.session.id())) {
                throw another();
            }
            Path cwd = room.workspace();
            boolean asAsked = checked.workspace() == null
                    && cwd.toString().equals(checked.params().get("cwd").string());
            Json result = room.agent.results.session().with("sessionId", id == null ? opened.session.id() : null);
            call.answer(new CheckedParams(Json.ABSENT, asAsked ? null : cwd, checked.leftOut()).report(result));
            opened.ask(call.peer());
        });
    }

    private void cancel() {
        RoomBroadcaster open = room.broadcaster;
        if (open != null && room.namesAnotherSession(checked.params())) {
            open.session.notify(AcpMethods.SESSION_CANCEL, checked.params());
        } else if (open != null) {
            open.controls.cancel();
        }
        call.answer(Json.object());
    }

    private void forward(String method) {
        Json params = checked.params();
        if (RoomMethods.isOfRoom(method)) {
            throw unknown(method);
        } else if (!call.isRequest()) {
            requireSession().session.notify(method, params);
        } else if (params.get("sessionId").hasValue()) {
            call.follow(requireSession().session.requestAsync(method, params), checked::report);
        } else {
            call.after(
                    room.agent.connect(false),
                    _ -> call.follow(room.agent.client().requestAsync(method, params), checked::report));
        }
    }

    private TurnControls controls() {
        return requireSession().controls;
    }

    private RoomBroadcaster requireSession() {
        RoomBroadcaster open = room.broadcaster;
        if (open == null) {
            throw RpcException.invalidParams("The room has no session yet. Send session/new.");
        } else if (room.namesAnotherSession(checked.params())) {
            throw another();
        }
        return open;
    }

    private static RpcException another() {
        return RpcException.invalidParams(
                "A room has one session, and that is not it. Use another room, or a private connection.");
    }

    private static RpcException unknown(String method) {
        return new RpcException(JsonRpc.METHOD_NOT_FOUND, "A room does not serve " + method + ".");
    }
}
