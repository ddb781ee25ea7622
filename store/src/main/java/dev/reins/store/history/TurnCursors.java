package dev.reins.store.history;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.json.Json;
import dev.reins.client.model.SessionCursor;
import dev.reins.client.model.Traffic;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds, among an agent's cursors, the one just before each turn. That is one that it anchored behind the last thing that it said
 * before, or else the first that it announces in the turn ahead of any answer.
 */
final class TurnCursors {
    private final Map<Integer, SessionCursor> announcedBefore = new HashMap<>();
    private final Map<Integer, SessionCursor> announcedInTurn = new HashMap<>();
    private final Map<SessionCursor, Json> anchors = new HashMap<>();
    private final Set<SessionCursor> forkable = new HashSet<>();

    /** Only of the turns before which a cursor can stand. */
    private final Map<Integer, String> versionOfTurn = new HashMap<>();

    /** The ids of the running turn's messages and tool calls. */
    private final Set<String> ofTurn = new HashSet<>();

    private int turn;
    private String sessionId = "";
    private String lastSaid = "";
    private String agentVersion = "";
    private boolean hasPast;
    private boolean lacksPast;
    private @Nullable SessionCursor atEnd;

    /** Where the agent began afresh, no cursor has the earlier turns until it has been sent their briefing. */
    void turnBegan(int number, Traffic first) {
        List<Json> prompt = first.json().at("params", "prompt").items();
        String text = prompt.isEmpty() ? "" : prompt.getFirst().get("text").string("");
        boolean briefs = !Briefing.removeFrom(text).equals(text);
        if (!lacksPast && !briefs) {
            versionOfTurn.put(number, agentVersion);
        }
        lacksPast &= !briefs;
        if (atEnd != null) {
            announcedBefore.put(number, atEnd);
        }
        turn = number;
        ofTurn.clear();
        lastSaid = "";
        atEnd = null;
    }

    void add(Traffic traffic) {
        Json params = traffic.json().get("params");
        String method = traffic.json().get("method").string("");
        Json result = traffic.json().get("result");
        if (result.get("protocolVersion").hasValue()) {
            agentVersion = result.at("agentInfo", "version")
                    .string(result.at("info", "version").string(""));
        } else if (method.equals(AcpMethods.SESSION_NEW) || method.equals(AcpMethods.SESSION_STEERING)) {
            lacksPast |= hasPast && method.equals(AcpMethods.SESSION_NEW);
            atEnd = null;
        } else if (method.equals(AcpMethods.SESSION_PROMPT)
                || method.equals(AcpMethods.SESSION_LOAD)
                || method.equals(AcpMethods.SESSION_RESUME)) {
            sessionId = params.get("sessionId").string("");
        } else if (method.equals(AcpMethods.SESSION_UPDATE)
                && params.get("sessionId").string("").equals(sessionId)) {
            update(params.get("update"));
        }
    }

    private void update(Json update) {
        switch (update.get("sessionUpdate").string("")) {
            case "cursor_update" -> cursor(update);
            case "user_message",
                    "user_message_chunk",
                    "agent_message",
                    "agent_message_chunk",
                    "agent_thought",
                    "agent_thought_chunk",
                    "tool_call",
                    "tool_call_update" -> {
                if (ofTurn.add(idIn(update)) || idIn(update).isEmpty()) {
                    hasPast = true;
                    lastSaid = idIn(update);
                    atEnd = null;
                }
            }
            default -> {}
        }
    }

    private static String idIn(Json fields) {
        return fields.get("toolCallId").string(fields.get("messageId").string(""));
    }

    private void cursor(Json update) {
        SessionCursor cursor =
                new SessionCursor(sessionId, update.get("cursorId").string(""));
        if (update.at("capabilities", "fork").isObject()) {
            forkable.add(cursor);
        } else if (!update.get("capabilities").isAbsent()) {
            forkable.remove(cursor);
        }
        Json anchor = update.get("anchor");
        if (!anchor.isObject() || anchors.putIfAbsent(cursor, anchor) != null) {
            return;
        }
        String position = anchor.get("position").string("");
        boolean beforePrompt =
                position.equals("before") && anchor.get("type").string("").equals("user_message") && ofTurn.size() <= 1;
        if (position.equals("after") && idIn(anchor).equals(lastSaid)) {
            atEnd = cursor;
        } else if (beforePrompt || (position.equals("after") && ofTurn.isEmpty())) {
            announcedInTurn.putIfAbsent(turn, cursor);
        }
    }

    @Nullable
    SessionCursor before(int number) {
        return Stream.of(announcedBefore.get(number), announcedInTurn.get(number))
                .filter(cursor -> versionOfTurn.containsKey(number) && forkable.contains(cursor))
                .findFirst()
                .orElse(null);
    }

    String agentVersionIn(int number) {
        return versionOfTurn.getOrDefault(number, "");
    }
}
