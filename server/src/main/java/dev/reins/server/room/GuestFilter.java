package dev.reins.server.room;

import dev.reins.client.Session;
import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.conventions.ToolPaths;
import dev.reins.client.json.Json;
import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.ToolKind;
import dev.reins.server.peer.EncodedMessage;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.undo.IgnoredContent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Takes the content of ignored files out of the messages for a room's guests, as {@link IgnoredContent} does for their page. A
 * call names its file in one message and has the content in a later one, so a filter must see the messages in order. Any thread
 * may use it.
 */
final class GuestFilter implements UnaryOperator<EncodedMessage> {
    private static final List<String> KEPT_KEYS = List.of("toolCallId", "name", "kind", "status", "locations");
    private static final Json WITHHELD = Json.array(
            Json.object("type", "content", "content", Json.object("type", "text", "text", IgnoredContent.NOTE)));

    private final IgnoredContent ignored;

    /** For the id of each call that has named an ignored file, the turn in which it did. */
    private final Map<String, Integer> withheld = new HashMap<>();

    private int turn;

    GuestFilter(Session session, Workbench workbench) {
        ignored = new IgnoredContent(session.setup().cwd(), workbench);
    }

    /** Learns of the calls that are under way, whose first messages it will not see. */
    synchronized void beginAt(SessionState state) {
        for (Entry entry : state.entries()) {
            if (entry instanceof Entry.ToolCall call && !call.status().isFinal() && ignored.withholds(call)) {
                // An entry's id is the agent's, after a prefix.
                withheld.put(call.id().substring(call.id().indexOf(':') + 1), turn);
            }
        }
        state.subagents().values().forEach(this::beginAt);
    }

    @Override
    public synchronized EncodedMessage apply(EncodedMessage message) {
        Json params = message.json().get("params");
        Json shown = switch (message.json().get("method").string("")) {
            case AcpMethods.SESSION_UPDATE -> update(params);
            case AcpMethods.REQUEST_PERMISSION -> question(params);
            case RoomMethods.AMUX + RoomMethods.AGENT_REQUEST_OPENED ->
                params.with("requestParams", question(params.get("requestParams")));
            case RoomMethods.AMUX + RoomMethods.TURN_STARTED -> {
                turn++;
                yield params;
            }
            default -> params;
        };
        return shown.equals(params) ? message : EncodedMessage.of(message.json().with("params", shown));
    }

    private Json update(Json params) {
        Json update = params.get("update");
        String kind = update.get("sessionUpdate").string("");
        boolean announces = kind.equals("tool_call");
        if (announces) {
            // Some models number their calls afresh in every turn.
            withheld.computeIfPresent(idOf(update), (_, since) -> since == turn ? since : null);
        }
        if (!kind.startsWith("tool_call") || !withholds(update)) {
            return params;
        }
        Json emptied = emptied(update).with("sessionUpdate", announces ? kind : "tool_call_update");
        return params.with("update", emptied).with("_meta", null);
    }

    private Json question(Json params) {
        Json subject = params.get("subject");
        boolean v1 = params.get("toolCall").isObject();
        Json call = v1 ? params.get("toolCall") : subject.get("toolCall");
        if (!call.isObject() || !withholds(call)) {
            return params;
        }
        Json ours = params.at("_meta", "reins");
        Json bare = params.with("_meta", ours.hasValue() ? Json.object("reins", ours) : null);
        return v1
                ? bare.with("toolCall", emptied(call))
                : bare.with("subject", subject.with("toolCall", emptied(call)));
    }

    private boolean withholds(Json call) {
        // A command's location is only where it runs.
        boolean command = ToolKind.EXECUTE.value().equals(call.get("kind").string());
        if (!command && ignored.namesIgnored(ToolPaths.ofUpdate(call))) {
            withheld.put(idOf(call), turn);
        }
        return !command && withheld.containsKey(idOf(call));
    }

    private static String idOf(Json call) {
        Json id = call.get("toolCallId");
        return id.string(id.toString());
    }

    private static Json emptied(Json call) {
        Json emptied = Json.object("content", WITHHELD);
        for (String key : KEPT_KEYS) {
            emptied = emptied.with(key, call.get(key));
        }
        String title = call.get("title").string();
        return title == null ? emptied : emptied.with("title", ToolPaths.titleWithoutExcerpt(title));
    }
}
