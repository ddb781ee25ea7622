package dev.reins.store.masking;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record that adds text to a message, a summary, a tool's result or a terminal.
 *
 * @param kind the kind of the update, or {@code terminal} or {@code tool} for output
 * @param id of what it adds to. It is empty for a message that has none
 * @param path the keys under which the update has the text
 */
record ChunkRecord(Traffic traffic, Json update, String kind, String id, List<String> path, String text) {
    private static final List<String> CONTENT = List.of("content", "text");
    private static final List<String> TOOL_CONTENT = List.of("content", "content", "text");
    private static final List<String> TEXT = List.of("text");
    private static final List<String> BASE64 = List.of("data");
    private static final List<String> META = List.of("_meta", "terminal_output", "data");
    private static final List<String> META_DELTA = List.of("_meta", "terminal_output_delta", "data");

    /** Null if the record is of another kind. */
    static @Nullable ChunkRecord of(Traffic traffic) {
        Json update = paramsOf(traffic).get("update");
        String kind = update.get("sessionUpdate").string("");
        return switch (kind) {
            case "agent_message_chunk", "agent_thought_chunk", "user_message_chunk", "session_message_chunk" ->
                at(CONTENT, traffic, update, kind, update.get("messageId"));
            case "compaction_summary_chunk" -> at(CONTENT, traffic, update, kind, update.get("compactionId"));
            case "tool_call_content_chunk" -> at(TOOL_CONTENT, traffic, update, "tool", update.get("toolCallId"));
            case "terminal_output_chunk" -> {
                List<String> path = update.get("text").isString() ? TEXT : BASE64;
                yield at(path, traffic, update, "terminal", update.get("terminalId"));
            }
            case "tool_call", "tool_call_update" -> {
                List<String> path = update.get("_meta").get(META.get(1)).isObject() ? META : META_DELTA;
                yield at(path, traffic, update, "terminal", update.at("_meta", path.get(1), "terminal_id"));
            }
            default -> null;
        };
    }

    private static @Nullable ChunkRecord at(List<String> path, Traffic traffic, Json update, String kind, Json id) {
        Json value = update;
        for (int i = 0; i < path.size(); i++) {
            value = value.get(path.get(i));
        }
        String text = path.size() == 1 && path.equals(BASE64) ? decode(value.string()) : value.string();
        return text == null ? null : new ChunkRecord(traffic, update, kind, idOf(id), path, text);
    }

    /** What holds the {@code sessionId} and the {@code update}: a frame's parameters, or a local event itself. */
    static Json paramsOf(Traffic traffic) {
        Json json = traffic.json();
        return traffic.source() == Traffic.Source.REINS ? json : json.get("params");
    }

    static String idOf(Json id) {
        return id.isNumber() ? id.toString() : id.string("");
    }

    /** A character for each byte, so that a chunk may end inside a character. Null if it is not base64. */
    static @Nullable String decode(@Nullable String base64) {
        try {
            return base64 == null ? null : new String(Base64.getDecoder().decode(base64), ISO_8859_1);
        } catch (IllegalArgumentException notBase64) {
            return null;
        }
    }

    static String encode(String bytes) {
        return Base64.getEncoder().encodeToString(bytes.getBytes(ISO_8859_1));
    }

    String session() {
        return idOf(paramsOf(traffic).get("sessionId"));
    }

    /** The same for all chunks of one text. */
    String stream() {
        return session() + "\n" + kind + "\n" + id;
    }

    boolean isOutput() {
        return kind.equals("terminal") || kind.equals("tool");
    }

    /** Whether the record has no string but its text and those that are never masked. Nearly all of an answer's are so. */
    boolean hasOnlyText() {
        Json frame = traffic.json();
        Json content = update.get("content");
        return frame.fields().size() == 3
                && frame.get("jsonrpc").isString()
                && frame.get("method").isString()
                && frame.get("params").fields().size() == 2
                && frame.get("params").get("sessionId").isString()
                && update.fields().size() == (update.get("messageId").isString() ? 3 : 2)
                && content.fields().size() == 2
                && content.get("type").isString();
    }

    /** The record with other text, and with the rest of it masked. */
    Traffic with(String masked, Masker masker) {
        if (masked.equals(text) && hasOnlyText()) {
            return traffic;
        }
        Traffic bare = replace(traffic, update, "");
        Traffic rest = masker.traffic(bare);
        boolean untouched = masked.equals(text) && rest.text().equals(bare.text());
        return untouched ? traffic : replace(rest, paramsOf(rest).get("update"), masked);
    }

    /** A chunk for the end of this one's text, which repeats nothing else that a tool's update says. */
    ChunkRecord from(int index) {
        Json rest = update;
        if (path.getFirst().equals("_meta")) {
            rest = Json.object("sessionUpdate", "tool_call_update", "toolCallId", update.get("toolCallId"))
                    .with("_meta", Json.object(path.get(1), update.at("_meta", path.get(1))));
        }
        Traffic tail = replace(traffic, rest, text.substring(index));
        return new ChunkRecord(tail, paramsOf(tail).get("update"), kind, id, path, text.substring(index));
    }

    private Traffic replace(Traffic record, Json within, String other) {
        Json params = paramsOf(record).with("update", put(within, 0, path.equals(BASE64) ? encode(other) : other));
        return record.with(
                record.source() == Traffic.Source.REINS ? params : record.json().with("params", params));
    }

    private Json put(Json object, int depth, String value) {
        String key = path.get(depth);
        return object.with(key, depth == path.size() - 1 ? value : put(object.get(key), depth + 1, value));
    }
}
