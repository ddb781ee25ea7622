package dev.reins.diagnostics.check;

import dev.reins.client.json.Json;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Collects a session's updates from some moment on, in bounded memory. Any thread may use it. */
final class UpdateCollector {
    private static final int MAX_TEXT_CHARS = 64 << 10;

    /** What an update is a part of. */
    enum UpdatePart {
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

    private final Map<UpdatePart, Long> first = new EnumMap<>(UpdatePart.class);
    private final Map<UpdatePart, Long> last = new EnumMap<>(UpdatePart.class);
    private final Map<UpdatePart, StringBuilder> texts = new EnumMap<>(UpdatePart.class);
    private Json idle = Json.ABSENT;

    synchronized void add(Json update, long place) {
        UpdatePart part = partOf(update);
        first.putIfAbsent(part, place);
        last.put(part, place);
        if (part == UpdatePart.IDLE && idle.isAbsent()) {
            idle = update;
        }
        Json content = update.get("content");
        StringBuilder text = texts.computeIfAbsent(part, _ -> new StringBuilder());
        for (Json block : content.isArray() ? content.items() : List.of(content)) {
            String more = block.get("text").string("");
            text.append(more, 0, Math.min(more.length(), MAX_TEXT_CHARS - text.length()));
        }
    }

    private UpdatePart partOf(Json update) {
        return switch (update.get("sessionUpdate").string("")) {
            case "user_message", "user_message_chunk" -> UpdatePart.USER;
            // Some agents send an empty chunk only to carry figures.
            case "agent_message", "agent_message_chunk" ->
                "".equals(update.at("content", "text").string()) ? UpdatePart.OTHER : UpdatePart.ANSWER;
            case "agent_thought", "agent_thought_chunk", "plan", "plan_update" -> UpdatePart.WORK;
            case "tool_call", "tool_call_update", "tool_call_content_chunk" -> UpdatePart.WORK;
            case "replay_complete" -> UpdatePart.REPLAY_COMPLETE;
            case "state_update" -> partOfState(update);
            default -> UpdatePart.OTHER;
        };
    }

    /** An idle with no stop reason, before any running, may be the state in which the session began. */
    private UpdatePart partOfState(Json update) {
        String state = update.get("state").string("");
        if (state.equals("idle")
                && (has(UpdatePart.RUNNING) || update.get("stopReason").hasValue())) {
            return UpdatePart.IDLE;
        }
        return state.equals("running") ? UpdatePart.RUNNING : UpdatePart.OTHER;
    }

    synchronized boolean has(UpdatePart part) {
        return first.containsKey(part);
    }

    /** Its first place among the agent's frames; after all others if it has not come. */
    synchronized long first(UpdatePart part) {
        return first.getOrDefault(part, Long.MAX_VALUE);
    }

    /** Its last place; before all others if it has not come. */
    synchronized long last(UpdatePart part) {
        return last.getOrDefault(part, Long.MIN_VALUE);
    }

    synchronized String text(UpdatePart part) {
        return texts.getOrDefault(part, new StringBuilder()).toString();
    }

    synchronized Json idle() {
        return idle;
    }
}
