package dev.reins.store.masking;

import dev.reins.client.conventions.SecretNames;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.store.masking.KnownSecrets.SecretMatch;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Masks ACP frames for a {@link Masker}. It knows where a frame has its secrets, and which strings must stay. */
record FrameMasker(Masker masker, KnownSecrets known) {
    /** What holds a session together. A server's harmless value may well occur in these. */
    private static final Set<String> STRUCTURE = SecretNames.setOf("""
            jsonrpc id method sessionId sessionUpdate messageId toolCallId terminalId optionId type kind status
            state stopReason outcome cwd question_id request_id tool_call_id entry_id option_kind stop_reason""");

    /** Under these, keys are data too, and none is structure. */
    private static final Set<String> FREE_FORM = Set.of("rawInput", "rawOutput", "data", "_meta");

    Traffic traffic(Traffic traffic) {
        Json json = traffic.json();
        if (json.isAbsent()) {
            String text = masker.text(traffic.text());
            return text.equals(traffic.text()) ? traffic : new Traffic(traffic.time(), traffic.source(), text, json);
        }
        Json masked = everywhere(runningOutput(byPlace(json)), false, isSnapshot(json));
        return isSame(masked, json) ? traffic : traffic.with(masked);
    }

    /** Some agents send all of a growing text each time, so one version of it may end inside a secret. */
    private static boolean isSnapshot(Json frame) {
        return switch (frame.get("params").get("update").get("sessionUpdate").string("")) {
            case "tool_call", "tool_call_update", "agent_message", "agent_thought" -> true;
            default -> frame.get("result").get("output").isString();
        };
    }

    /** The output of a tool that still runs is sent again with more, so even a short start of a secret can go from its end. */
    private Json runningOutput(Json frame) {
        Json params = frame.get("params");
        Json update = params.get("update");
        Json result = frame.get("result");
        if (update.get("sessionUpdate").string("").equals("tool_call_update")
                && update.get("status").string("in_progress").equals("in_progress")) {
            Json masked = withoutStarts(withoutStarts(update, "content"), "rawOutput");
            return isSame(masked, update) ? frame : frame.with("params", params.with("update", masked));
        } else if (result.get("output").isString() && !result.get("exitStatus").hasValue()) {
            Json masked = withoutStarts(result, "output");
            return isSame(masked, result) ? frame : frame.with("result", masked);
        }
        return frame;
    }

    private Json withoutStarts(Json object, String key) {
        Json masked = withoutStarts(object.get(key));
        return isSame(masked, object.get(key)) ? object : object.with(key, masked);
    }

    private Json withoutStarts(Json json) {
        String text = json.string();
        if (text != null) {
            int start = known.startOfUnfinished(text, SecretMatch.VISIBLE);
            return start == text.length() ? json : Json.of(masker.cutShort(text, SecretMatch.VISIBLE));
        } else if (json.isArray()) {
            List<Json> items = json.items().stream().map(this::withoutStarts).toList();
            return items.equals(json.items()) ? json : Json.of(items);
        }
        Json masked = json;
        // A diff is whole each time.
        if (!json.get("type").string("").equals("diff")) {
            for (String key : json.fields().keySet()) {
                masked = STRUCTURE.contains(key) ? masked : withoutStarts(masked, key);
            }
        }
        return masked;
    }

    private Json byPlace(Json frame) {
        Json params = frame.get("params");
        List<Json> servers = params.get("mcpServers").items();
        if (!servers.isEmpty()) {
            List<Json> masked = servers.stream().map(this::server).toList();
            return frame.with("params", params.with("mcpServers", masked));
        }
        if (params.get("env").isArray()) {
            return frame.with("params", params.with("env", commandVariables(params.get("env"))));
        }
        Json update = params.get("update");
        String output = ChunkRecord.decode(update.get("output").get("data").string());
        if (output != null) {
            String masked = masker.cutShort(output);
            Json encoded = update.with("output", update.get("output").with("data", ChunkRecord.encode(masked)));
            return masked.equals(output) ? frame : frame.with("params", params.with("update", encoded));
        }
        Json result = frame.get("result");
        boolean fillsForm =
                result.get("action").isString() && result.get("content").isObject();
        return fillsForm ? frame.with("result", result.with("content", answers(result.get("content")))) : frame;
    }

    private Json answers(Json answers) {
        Json masked = answers;
        for (Map.Entry<String, Json> answer : answers.fields().entrySet()) {
            String value = answer.getValue().string();
            if (value != null && known.contains(value)) {
                masked = masked.with(answer.getKey(), Masker.MASK);
            }
        }
        return masked;
    }

    private Json server(Json server) {
        masker.rememberIfSecret("", server.get("url").string(""));
        Json args = server.get("args");
        List<String> words = args.items().stream().map(arg -> arg.string("")).toList();
        return server.with("env", serverValues(server.get("env")))
                .with("headers", serverValues(server.get("headers")))
                .with("args", args.isArray() ? masker.serverArguments(words) : args);
    }

    /** Here every value goes, since nothing is lost with it. Some clients send an object in place of the pairs. */
    private Json serverValues(Json values) {
        Json masked = values;
        for (Map.Entry<String, Json> field : values.fields().entrySet()) {
            masker.rememberIfSecret(field.getKey(), field.getValue().string(""));
            masked = masked.with(field.getKey(), Masker.MASK);
        }
        List<Json> pairs = new ArrayList<>();
        for (Json pair : values.items()) {
            String name = pair.get("name").string("");
            masker.rememberIfSecret(name, pair.get("value").string(""));
            pairs.add(pair.with("value", Masker.MASK));
        }
        return values.isArray() ? Json.of(pairs) : masked;
    }

    private Json commandVariables(Json pairs) {
        List<Json> masked = new ArrayList<>();
        for (Json pair : pairs.items()) {
            boolean secret = SecretNames.isSecret(pair.get("name").string(""));
            if (secret) {
                masker.rememberByName(pair.get("value").string(""));
            }
            masked.add(secret ? pair.with("value", Masker.MASK) : pair);
        }
        return Json.of(masked);
    }

    /** Works on decoded strings, so no way of escaping hides a secret and no secret can break the JSON. */
    Json everywhere(Json json, boolean free, boolean growing) {
        String text = free && json.isNumber() ? json.toString() : json.string();
        if (text != null) {
            String masked = growing ? masker.cutShort(text) : masker.text(text);
            return masked.equals(text) ? json : Json.of(masked);
        }
        if (json.isArray()) {
            List<Json> items = new ArrayList<>(json.items().size());
            boolean changed = false;
            for (Json item : json.items()) {
                items.add(everywhere(item, free, growing));
                changed |= !isSame(items.getLast(), item);
            }
            return changed ? Json.of(items) : json;
        }
        return json.isObject() ? fields(json, free, growing) : json;
    }

    private Json fields(Json object, boolean free, boolean growing) {
        Map<String, Json> changed = null;
        for (Map.Entry<String, Json> field : object.fields().entrySet()) {
            String key = field.getKey();
            Json value = field.getValue();
            if (!free && value.isString() && STRUCTURE.contains(key)) {
                continue;
            }
            boolean isSecret = free && key.equals("value") && value.isString() && known.contains(value.string(""));
            Json masked = isSecret ? Json.of(Masker.MASK) : everywhere(value, free || FREE_FORM.contains(key), growing);
            String maskedKey = free ? masker.text(key) : key;
            if (!isSame(masked, value) || !maskedKey.equals(key)) {
                changed = changed != null ? changed : new LinkedHashMap<>(object.fields());
                if (!maskedKey.equals(key)) {
                    changed.remove(key);
                }
                changed.put(maskedKey, masked);
            }
        }
        return changed == null ? object : Json.of(changed);
    }

    @SuppressWarnings("ReferenceEquality") // An untouched value is passed on as it is, so comparing it costs nothing.
    private static boolean isSame(Json masked, Json original) {
        return masked == original;
    }
}
