package dev.reins.server.room;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.conventions.RpcException;
import dev.reins.client.json.Json;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Question;
import dev.reins.server.peer.EncodedMessage;
import dev.reins.server.room.RoomPeer.PeerCall;
import dev.reins.sessions.share.GuestRights;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Handles the messages of a shared session's guest. The agent may hold other sessions of its owner, so only the calls
 * that are named here get through, and only about this session. They run under the room's lock.
 */
record GuestCalls(SharedRoom room, RoomBroadcaster open) {
    void run(PeerCall call, String method, Json params) {
        Json own = Json.of(open.session.id());
        Json named = params.get("sessionId");
        RoomPeer peer = call.peer();
        if (method.equals(AcpMethods.SESSION_CANCEL)
                && open.session.state().subagents().containsKey(named.string(""))) {
            open.session.notify(method, Json.object("sessionId", named));
            call.answer(Json.object());
            return;
        } else if (room.namesAnotherSession(params)) {
            throw RpcException.invalidParams("A shared link opens one session, and that is not it.");
        }
        switch (method) {
            case AcpMethods.INITIALIZE -> call.answer(initializeResult());
            case AcpMethods.SESSION_NEW -> openSession(call, own);
            case AcpMethods.SESSION_LOAD, AcpMethods.SESSION_RESUME -> openSession(call, Json.ABSENT);
            case AcpMethods.SESSION_PROMPT -> open.controls.prompt(call, params);
            case AcpMethods.SESSION_CANCEL -> {
                open.controls.cancel();
                call.answer(Json.object());
            }
            case AcpMethods.SESSION_CLOSE -> call.answer(Json.object());
            case AcpMethods.SET_CONFIG_OPTION, AcpMethods.SET_MODE, AcpMethods.SET_MODEL ->
                call.follow(
                        open.session.requestAsync(method, choice(method, params).with("sessionId", own)), same -> same);
            case AcpMethods.CANCEL_REQUEST -> peer.cancel(params.get("requestId"));
            case RoomMethods.AMUX + RoomMethods.QUEUE_PROMPT -> call.answer(open.controls.queue(peer, params));
            case RoomMethods.AMUX + RoomMethods.UNQUEUE_PROMPT -> call.answer(open.controls.unqueue(peer, params));
            case RoomMethods.AMUX + RoomMethods.STEER_ACTIVE_TURN -> call.answer(open.controls.steer(peer, params));
            case RoomMethods.AMUX + RoomMethods.CANCEL_ACTIVE_TURN ->
                call.answer(open.controls.cancelActiveTurn(peer, params));
            default -> throw new RpcException(JsonRpc.METHOD_NOT_FOUND, "A shared link cannot call " + method + ".");
        }
    }

    /** Only the fields that were judged go to the agent. */
    private Json choice(String method, Json params) {
        String id = params.get("configId").string("");
        if (method.equals(AcpMethods.SET_MODEL)) {
            return Json.object("modelId", params.get("modelId"));
        } else if (method.equals(AcpMethods.SET_CONFIG_OPTION)
                && open.session.state().options().stream()
                        .anyMatch(option -> option.id().equals(id) && GuestRights.maySet(option))) {
            return Json.object("configId", id, "type", params.get("type"), "value", params.get("value"));
        }
        throw RpcException.invalidParams("A shared link can change only the model and the effort.");
    }

    /** The peer's dialog has closed by now, so an "always" counts as "once" and is not just refused. */
    void answer(RoomPeer peer, Json response) {
        Json result = response.get("result");
        String chosen = result.at("outcome", "optionId").string("");
        if (forbidding(chosen).findAny().isEmpty()) {
            open.answer(peer, response);
            return;
        }
        Optional<String> once = forbidding(chosen)
                .flatMap(request -> request.options().stream()
                        .filter(option -> option.id().equals(chosen))
                        .flatMap(option -> request.only(option.kind().replace("_always", "_once")).stream()))
                .map(Question.Option::id)
                .filter(id -> forbidding(id).findAny().isEmpty())
                .findFirst();
        String fate = once.isPresent() ? "That answer counts once." : "The question is left to the owner.";
        String warning = "A shared link answers for one time only. " + fate;
        peer.connection.send(EncodedMessage.notice(open.session.id(), "warning", warning));
        if (once.isPresent()) {
            Json outcome = result.get("outcome").with("optionId", once.get());
            open.answer(peer, response.with("result", result.with("outcome", outcome)));
        }
    }

    /** The open questions in which that option is not a guest's to choose. */
    private Stream<Question.Permission> forbidding(String optionId) {
        return open.session.questions().stream()
                .filter(Question.Permission.class::isInstance)
                .map(Question.Permission.class::cast)
                .filter(request -> request.options().stream()
                        .anyMatch(option -> option.id().equals(optionId) && !GuestRights.mayChoose(option)));
    }

    /** A room's, less the ways to sign in and out and to list sessions. */
    private Json initializeResult() {
        AgentInfo agent = room.session.process().client().agent();
        Json result = HandshakeResults.initialize(agent).with("authMethods", List.of());
        for (String name : List.of("agentCapabilities", "capabilities")) {
            result = HandshakeResults.without(result, name, "auth");
            result = HandshakeResults.without(result, name, "providers");
            result = HandshakeResults.without(result, name, "sessionCapabilities", "list");
            result = HandshakeResults.without(result, name, "session", "list");
        }
        return result;
    }

    /** The session was opened long before the room, so only its journal has the agent's answer to that. */
    private void openSession(PeerCall call, Json sessionId) {
        Supplier<Json> reading = () -> {
            HandshakeResults results = new HandshakeResults();
            String id = room.session.open().savedNow();
            if (id != null) {
                room.workbench.history().visit(id, results::add);
            }
            return results.session();
        };
        call.after(CompletableFuture.supplyAsync(reading, Thread::startVirtualThread), result -> {
            call.answer(result.with("sessionId", sessionId));
            open.ask(call.peer());
        });
    }
}
