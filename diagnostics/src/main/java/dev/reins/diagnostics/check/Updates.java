package dev.reins.diagnostics.check;

import dev.reins.client.json.Json;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What a session's updates have said from some moment on, in bounded memory. Any thread may use it. */
final class Updates {
    private static final int MAX_TEXT_CHARS = 64 << 10;

    /** What an update is a part of. */
    enum Part {
        USER,
        ANSWER,
        /** Thoughts, tool calls and plans. */
        WORK,
        RUNNING,
        /** In v2, the end of a turn. */
        IDLE,
        REPLAY_COMPLETE,
        OTHER
    }

    private final Map<Part, Long> first = new EnumMap<>(Part.class);
    private final Map<Part, Long> last = new EnumMap<>(Part.class);
    private final Map<Part, StringBuilder> texts = new EnumMap<>(Part.class);
    private Json idle = Json.ABSENT;

    synchronized void add(Json update, long place) {
        Part part = partOf(update);
        first.putIfAbsent(part, place);
        last.put(part, place);
        if (part == Part.IDLE && idle.isAbsent()) {
            idle = update;
        }
        Json content = update.get("content");
        StringBuilder text = texts.computeIfAbsent(part, _ -> new StringBuilder());
        for (Json block : content.isArray() ? content.items() : List.of(content)) {
            String more = block.get("text").string("");
            text.append(more, 0, Math.min(more.length(), MAX_TEXT_CHARS - text.length()));
        }
    }

    private Part partOf(Json update) {
        return switch (update.get("sessionUpdate").string("")) {
            case "user_message", "user_message_chunk" -> Part.USER;
            // Some agents send an empty chunk only to carry figures.
            case "agent_message", "agent_message_chunk" ->
                "".equals(update.at("content", "text").string()) ? Part.OTHER : Part.ANSWER;
            case "agent_thought",
                    "agent_thought_chunk",
                    "tool_call",
                    "tool_call_update",
                    "tool_call_content_chunk",
                    "plan",
                    "plan_update" -> Part.WORK;
            case "replay_complete" -> Part.REPLAY_COMPLETE;
            case "state_update" ->
                switch (update.get("state").string("")) {
                    case "running" -> Part.RUNNING;
                    // An idle with neither may be the state in which the session began.
                    case "idle" -> has(Part.RUNNING) || update.get("stopReason").hasValue() ? Part.IDLE : Part.OTHER;
                    default -> Part.OTHER;
                };
            default -> Part.OTHER;
        };
    }

    synchronized boolean has(Part part) {
        return first.containsKey(part);
    }

    /** Its first place among the agent's frames; after all others if it has not come. */
    synchronized long first(Part part) {
        return first.getOrDefault(part, Long.MAX_VALUE);
    }

    /** Its last place; before all others if it has not come. */
    synchronized long last(Part part) {
        return last.getOrDefault(part, Long.MIN_VALUE);
    }

    synchronized String text(Part part) {
        return texts.getOrDefault(part, new StringBuilder()).toString();
    }

    synchronized Json idle() {
        return idle;
    }
}
