package dev.reins.diagnostics.frames;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Summarises a record in one line. Of a long text it reads only as much as that line takes. */
final class FrameSummaries {
    static final int MAX_CHARS = 200;

    /** What is the same in most frames, or has a column of its own. */
    private static final Set<String> DULL = Set.of("sessionId", "sessionUpdate", "roomId", "_meta");

    private final StringBuilder line = new StringBuilder();

    private FrameSummaries() {}

    static String of(RecordedFrame.RecordKind kind, String method, Traffic traffic) {
        Json json = traffic.json();
        FrameSummaries summary = new FrameSummaries();
        switch (kind) {
            case NOISE, STDERR -> summary.add(traffic.text());
            case EVENT -> summary.event(method, json);
            case ERROR -> summary.error(json.get("error"));
            case RESPONSE -> summary.result(method, json.get("result"));
            case REQUEST, NOTIFICATION -> summary.call(method, json.get("params"));
        }
        return summary.finish();
    }

    private void event(String type, Json event) {
        switch (type) {
            case "update" -> update(event.get("update"));
            case "detached" -> words(event.get("failure"));
            default -> fields(event.with("type", null));
        }
    }

    private void call(String method, Json params) {
        switch (method) {
            case AcpMethods.INITIALIZE -> handshake(params, "clientInfo");
            case AcpMethods.SESSION_UPDATE -> update(params.get("update"));
            case AcpMethods.SESSION_PROMPT, AcpMethods.SESSION_STEERING -> content(params.get("prompt"));
            case AcpMethods.REQUEST_PERMISSION -> {
                Json call =
                        params.get("toolCall").isObject() ? params.get("toolCall") : params.at("subject", "toolCall");
                words(call.get("kind"), params.get("title").isString() ? params.get("title") : call.get("title"));
            }
            case AcpMethods.ELICITATION_CREATE -> words(params.get("mode"), params.get("message"));
            case AcpMethods.READ_TEXT_FILE, AcpMethods.WRITE_TEXT_FILE -> words(params.get("path"));
            default -> {
                if (RoomMethods.isResolution(method)) {
                    words(params.get("resolvedBy"), params.get("result"), params.get("error"));
                }
            }
        }
        if (line.isEmpty() && !method.equals(AcpMethods.SESSION_UPDATE)) {
            fields(params);
        }
    }

    private void result(String method, Json result) {
        switch (method) {
            case AcpMethods.INITIALIZE -> handshake(result, "agentInfo");
            case AcpMethods.SESSION_NEW, AcpMethods.SESSION_FORK -> words(result.get("sessionId"));
            case AcpMethods.SESSION_PROMPT -> words(result.get("stopReason"));
            case AcpMethods.REQUEST_PERMISSION ->
                words(result.at("outcome", "outcome"), result.at("outcome", "optionId"));
            default -> {}
        }
        if (line.isEmpty()) {
            fields(result);
        }
    }

    private void error(Json error) {
        words(error.get("code"), error.get("message"), error.get("data"));
        if (line.isEmpty()) {
            value(error);
        }
    }

    private void handshake(Json shake, String v1Key) {
        Json info = shake.get(v1Key).isObject() ? shake.get(v1Key) : shake.get("info");
        if (shake.get("protocolVersion").hasValue()) {
            add("protocol ");
            value(shake.get("protocolVersion"));
        }
        words(info.get("name"), info.get("version"));
    }

    private void update(Json update) {
        switch (update.get("sessionUpdate").string("")) {
            case "tool_call", "tool_call_update" ->
                words(update.get("status"), update.get("kind"), update.get("title"));
            case "available_commands_update" -> names(update.get("availableCommands"), "name");
            case "config_option_update" -> names(update.get("configOptions"), "currentValue");
            case "notice" -> words(update.get("title"));
            case "plan" -> plan(update.get("entries").items());
            case "plan_update" -> plan(update.at("plan", "entries").items());
            default -> content(update.get("content"));
        }
        if (line.isEmpty()) {
            fields(update);
        }
    }

    private void plan(List<Json> steps) {
        List<Json> open = steps.stream()
                .filter(step -> !"completed".equals(step.get("status").string()))
                .toList();
        if (!steps.isEmpty()) {
            add((steps.size() - open.size()) + " of " + steps.size() + " done");
            words(open.isEmpty() ? Json.ABSENT : open.getFirst().get("content"));
        }
    }

    private void names(Json list, String key) {
        for (Json item : list.items()) {
            if (isFull()) {
                return;
            }
            add(line.isEmpty() ? list.items().size() + ": " : ", ");
            bare(item.get(key));
        }
    }

    /** Text is quoted, since a chunk's spaces matter. */
    private void content(Json content) {
        for (Json block : content.isArray() ? content.items() : List.of(content)) {
            if (isFull() || !block.hasValue()) {
                return;
            }
            add(line.isEmpty() ? "" : " ");
            if (block.get("text").isString()) {
                value(block.get("text"));
            } else if (block.get("type").isString()) {
                add("<" + block.get("type").string("") + ">");
            } else {
                value(block);
            }
        }
    }

    private void words(Json... words) {
        for (Json word : words) {
            if (word.hasValue()) {
                add(line.isEmpty() ? "" : " · ");
                bare(word);
            }
        }
    }

    private void fields(Json object) {
        for (Map.Entry<String, Json> field : object.fields().entrySet()) {
            if (isFull()) {
                return;
            } else if (!DULL.contains(field.getKey())) {
                add(line.isEmpty() ? "" : " ");
                add(field.getKey() + "=");
                value(field.getValue());
            }
        }
        if (line.isEmpty() && !object.isAbsent() && object.fields().isEmpty()) {
            value(object);
        }
    }

    private void bare(Json value) {
        if (value.isString()) {
            add(value.string(""));
        } else if (!value.isAbsent()) {
            value(value);
        }
    }

    private void value(Json value) {
        if (value.isString()) {
            add("\"");
            add(value.string(""));
            add("\"");
        } else if (value.isArray()) {
            join("[", value.items(), this::value, "]");
        } else if (value.isObject()) {
            join("{", value.fields().entrySet(), this::member, "}");
        } else {
            add(value.toString());
        }
    }

    private void member(Map.Entry<String, Json> field) {
        add(field.getKey() + ": ");
        value(field.getValue());
    }

    private <T> void join(String open, Iterable<T> parts, Consumer<T> write, String close) {
        add(open);
        for (Iterator<T> each = parts.iterator(); each.hasNext() && !isFull(); ) {
            write.accept(each.next());
            add(each.hasNext() ? ", " : "");
        }
        add(close);
    }

    private void add(String text) {
        for (int i = 0; i < text.length() && !isFull(); i++) {
            switch (text.charAt(i)) {
                case '\n' -> line.append("\\n");
                case '\r' -> line.append("\\r");
                case '\t' -> line.append("\\t");
                default -> line.append(text.charAt(i));
            }
        }
    }

    private boolean isFull() {
        return line.length() > MAX_CHARS;
    }

    private String finish() {
        if (isFull()) {
            line.setLength(MAX_CHARS - (Character.isHighSurrogate(line.charAt(MAX_CHARS - 2)) ? 2 : 1));
            line.append('…');
        }
        return line.toString();
    }
}
