package dev.reins.sessions.bridge;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.json.Json;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes a room look like a plain agent to an editor that knows nothing of rooms, and keeps that editor from disturbing the
 * other peers. Its lock guards it, and keeps what it passes on in order.
 */
final class RoomAdapter {
    private static final long MAX_HISTORY_CHARS = 64L << 20;

    private static final Set<String> QUESTIONS = Set.of(AcpMethods.REQUEST_PERMISSION, AcpMethods.ELICITATION_CREATE);

    /** An update as text, which takes less room. Without a session id it is a prompt that this class wrote. */
    private record PastUpdate(String update, @Nullable String sessionId) {}

    private final String selfId;
    private final Consumer<Json> editor;
    private final Consumer<Json> room;
    private final Consumer<String> log;
    private final Deque<PastUpdate> history = new ArrayDeque<>();
    private final Map<Json, Json> calls = new HashMap<>();
    private final Map<Json, Json> questions = new LinkedHashMap<>();

    /** The editor's prompts that wait for another peer's turn to end. */
    private final Deque<Json> prompts = new ArrayDeque<>();

    private long historyChars;
    private boolean othersTurn;
    private boolean echoesPrompts;

    /** Null while the editor has no session open. */
    private @Nullable String sessionId;

    RoomAdapter(String selfId, Consumer<Json> editor, Consumer<Json> room, Consumer<String> log) {
        this.selfId = selfId;
        this.editor = editor;
        this.room = room;
        this.log = log;
    }

    synchronized void fromEditor(Json message) {
        Json id = message.get("id");
        Json params = message.get("params");
        switch (message.get("method").string("")) {
            case "" -> {
                // An error, such as for a method that the editor lacks, would count as the room's answer.
                if (!message.get("result").isAbsent() && questions.remove(id) != null) {
                    room.accept(message);
                }
            }
            case AcpMethods.SESSION_LOAD, AcpMethods.SESSION_RESUME -> {
                calls.put(id, message);
                // A load would have the agent replay the session to every peer.
                sessionId = history.isEmpty() ? params.get("sessionId").string() : null;
                Json fresh = params.with("sessionId", null).with("replayFrom", null);
                Json asNew = message.with("method", AcpMethods.SESSION_NEW).with("params", fresh);
                room.accept(history.isEmpty() ? message : asNew);
            }
            case AcpMethods.SESSION_CLOSE -> {
                dropPrompts();
                sessionId = null;
                reply(id, Json.object());
            }
            case AcpMethods.SESSION_CANCEL -> {
                dropPrompts();
                if (!othersTurn) {
                    room.accept(message);
                }
            }
            case AcpMethods.SESSION_PROMPT -> {
                prompts.add(message);
                if (othersTurn) {
                    log.accept("The prompt waits for another peer's turn to end.");
                }
                nextPrompt();
            }
            default -> call(message);
        }
    }

    private void call(Json message) {
        if (message.get("id").hasValue()) {
            calls.put(message.get("id"), message);
        }
        room.accept(message);
    }

    private void nextPrompt() {
        if (!othersTurn && !prompts.isEmpty()) {
            call(prompts.remove());
        }
    }

    private void dropPrompts() {
        prompts.forEach(prompt -> reply(prompt.get("id"), Json.object("stopReason", "cancelled")));
        prompts.clear();
    }

    synchronized void fromRoom(Json message) {
        String method = message.get("method").string("");
        Json params = message.get("params");
        if (method.isEmpty()) {
            answered(message);
        } else if (RoomMethods.isOfRoom(method)) {
            announced(method.substring(method.indexOf('/') + 1), params);
        } else if (method.equals(AcpMethods.SESSION_UPDATE)) {
            remember(params.get("update"), params.get("sessionId").string());
            if (sessionId != null) {
                editor.accept(message);
            }
        } else if (QUESTIONS.contains(method)) {
            questions.put(message.get("id"), message);
            if (sessionId != null || params.get("sessionId").isAbsent()) {
                editor.accept(message);
            }
        } else if (message.get("id").isAbsent()) {
            if (method.equals(AcpMethods.CANCEL_REQUEST)) {
                withdraw(params.get("requestId"));
            } else {
                editor.accept(message);
            }
        }
    }

    private void answered(Json reply) {
        Json call = calls.remove(reply.get("id"));
        String method = call == null ? "" : call.get("method").string("");
        Json result = reply.get("result");
        boolean busy = reply.at("error", "code").equals(Json.of(RoomMethods.BUSY));
        if (call != null && method.equals(AcpMethods.SESSION_PROMPT) && othersTurn && busy) {
            prompts.addFirst(call);
        } else if (call != null && result.isObject() && method.matches("session/(load|resume)") && sessionId == null) {
            joined(call, result);
        } else {
            echoesPrompts |= method.equals(AcpMethods.INITIALIZE)
                    && result.get("protocolVersion").equals(Json.of(2));
            editor.accept(reply);
            if (method.equals(AcpMethods.SESSION_NEW) && result.get("sessionId").isString()) {
                sessionId = result.get("sessionId").string("");
                replay();
                ask();
            }
        }
    }

    private void joined(Json call, Json result) {
        String wanted = call.at("params", "sessionId").string("");
        if (!wanted.equals(result.get("sessionId").string())
                && history.stream().noneMatch(past -> wanted.equals(past.sessionId()))) {
            editor.accept(JsonRpc.error(
                    call.get("id"), JsonRpc.RESOURCE_NOT_FOUND, "The room holds another session than " + wanted));
            return;
        }
        sessionId = wanted;
        if (call.get("method").string("").equals(AcpMethods.SESSION_LOAD)
                || call.at("params", "replayFrom").hasValue()) {
            replay();
        }
        reply(call.get("id"), result.with("sessionId", null));
        ask();
    }

    private void replay() {
        for (PastUpdate past : history) {
            // A v2 agent shows each prompt itself, which is not known yet when the room's history comes.
            if (past.sessionId() != null || !echoesPrompts) {
                update(past.sessionId() != null ? past.sessionId() : sessionId, Json.parse(past.update()));
            }
        }
    }

    private void ask() {
        questions.values().stream()
                .filter(question -> question.at("params", "sessionId").hasValue())
                .forEach(editor);
    }

    private void announced(String name, Json params) {
        String peerId = params.get("peerId").string("");
        String who = params.get("peerName").string(peerId);
        switch (name) {
            case RoomMethods.TURN_STARTED -> {
                othersTurn = !peerId.equals(selfId);
                if (othersTurn) {
                    prompted(Json.object("type", "text", "text", who + ": "));
                }
                params.get("content").items().forEach(this::prompted);
            }
            case RoomMethods.TURN_COMPLETE -> {
                othersTurn = false;
                nextPrompt();
            }
            case RoomMethods.AGENT_REQUEST_RESOLVED -> withdraw(params.get("requestId"));
            case RoomMethods.PEER_JOINED, RoomMethods.PEER_LEFT -> {
                if (sessionId != null) {
                    log.accept(who + (name.equals(RoomMethods.PEER_LEFT) ? " left" : " joined") + " the room.");
                }
            }
            default -> {}
        }
    }

    /** The editor has shown its own prompt, and needs it only in a replay. */
    private void prompted(Json content) {
        Json update = Json.object("sessionUpdate", "user_message_chunk", "content", content);
        remember(update, null);
        if (othersTurn && sessionId != null && !echoesPrompts) {
            update(sessionId, update);
        }
    }

    private void withdraw(Json id) {
        Json question = questions.remove(id);
        if (question != null
                && (sessionId != null || question.at("params", "sessionId").isAbsent())) {
            editor.accept(JsonRpc.notification(AcpMethods.CANCEL_REQUEST, Json.object("requestId", id)));
        }
    }

    private void remember(Json update, @Nullable String owner) {
        history.add(new PastUpdate(update.toString(), owner));
        historyChars += history.getLast().update().length();
        while (historyChars > MAX_HISTORY_CHARS) {
            historyChars -= history.remove().update().length();
        }
    }

    private void update(@Nullable String session, Json update) {
        editor.accept(
                JsonRpc.notification(AcpMethods.SESSION_UPDATE, Json.object("sessionId", session, "update", update)));
    }

    private void reply(Json id, Json result) {
        editor.accept(JsonRpc.result(id, result));
    }
}
