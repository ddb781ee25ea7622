package dev.reins.diagnostics.trace;

import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Rewrites records so that only the protocol's structure is left. Nothing is kept unless the {@link ProtocolVocabulary} has it, except
 * the names of methods, update kinds and the two programs. Equal ids and paths get equal stand-ins. One thread owns it.
 */
public final class Redactor {
    private static final Pattern METHOD = Pattern.compile("[A-Za-z_$][\\w$./-]{0,79}");
    private static final Pattern UPDATE_KIND = Pattern.compile("[a-z_][a-z0-9_]{0,47}");
    private static final Pattern PROGRAM = Pattern.compile("(?:@[\\w.-]+/)?\\w[\\w .+-]{0,63}");
    private static final Pattern TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT[\\d:.]{8,18}(Z|[-+]\\d\\d:\\d\\d)");
    private static final Pattern SHORT_NUMBER = Pattern.compile("\\d{1,6}");
    private static final Pattern ABSOLUTE = Pattern.compile("[/\\\\]|[A-Za-z]:[/\\\\]");
    private static final Set<String> PROGRAMS = Set.of("info", "clientInfo", "agentInfo");

    private final Map<String, Map<String, String>> standIns = new HashMap<>();

    public Traffic redact(Traffic traffic) {
        Json json = traffic.json();
        if (json.isAbsent()) {
            return new Traffic(traffic.time(), traffic.source(), length(traffic.text()), json);
        }
        Json redacted = value(json, "", false);
        redacted = keep(redacted, json, METHOD, "method");
        redacted = keep(redacted, json, SHORT_NUMBER, "id");
        redacted = keep(redacted, json, UPDATE_KIND, "params", "update", "sessionUpdate");
        redacted = keep(redacted, json, UPDATE_KIND, "update", "sessionUpdate");
        for (String half : List.of("params", "result")) {
            for (String key : json.at(half, "protocolVersion").isAbsent() ? Set.<String>of() : PROGRAMS) {
                redacted = keep(keep(redacted, json, PROGRAM, half, key, "name"), json, PROGRAM, half, key, "version");
            }
        }
        return traffic.with(redacted);
    }

    /** Puts back the original's string at one place, if it has the form that is usual there. */
    private static Json keep(Json redacted, Json original, Pattern form, String... place) {
        String text = original.at(place).string();
        return text != null && form.matcher(text).matches() ? put(redacted, List.of(place), text) : redacted;
    }

    private static Json put(Json object, List<String> place, String text) {
        String key = place.getFirst();
        return object.with(key, place.size() == 1 ? text : put(object.get(key), place.subList(1, place.size()), text));
    }

    private Json value(Json json, String key, boolean free) {
        if (json.isObject()) {
            Map<String, Json> fields = new LinkedHashMap<>();
            // A form's answers lie beside the action.
            boolean answers = json.get("action").isString();
            for (Map.Entry<String, Json> field : json.fields().entrySet()) {
                String name = field.getKey();
                boolean known = ProtocolVocabulary.KEYS.contains(name);
                boolean freeForm = ProtocolVocabulary.FREE_FORM.contains(name) || (answers && name.equals("content"));
                boolean data = free || !known || freeForm;
                fields.put(known ? name : standIn("key", name), value(field.getValue(), name, data));
            }
            return Json.of(fields);
        } else if (json.isArray()) {
            List<Json> items = new ArrayList<>();
            for (Json item : json.items()) {
                items.add(value(item, key, free));
            }
            return Json.of(items);
        } else if (json.isString()) {
            return Json.of(free ? length(json.string("")) : string(json.string(""), key));
        } else if (free && json.hasValue()) {
            return Json.of(json.isNumber() ? "[number]" : "[boolean]");
        }
        return json.isNumber() && !ProtocolVocabulary.FIGURES.contains(key) ? Json.of(0) : json;
    }

    private String string(String text, String key) {
        if (text.isEmpty()) {
            return text;
        } else if (ProtocolVocabulary.CHOICES.contains(key)) {
            return ProtocolVocabulary.WORDS.contains(text) ? text : standIn("word", text);
        } else if (ProtocolVocabulary.IDS.contains(key)) {
            boolean ofRequest = key.equals("requestId") || key.equals("request_id");
            return ofRequest && SHORT_NUMBER.matcher(text).matches() ? text : standIn("id", text);
        } else if (ProtocolVocabulary.PATHS.contains(key)) {
            return (ABSOLUTE.matcher(text).lookingAt() ? "/" : "") + standIn("path", text);
        } else if (ProtocolVocabulary.ADDRESSES.contains(key)) {
            return "redacted:" + standIn("address", text);
        } else if (key.equals("updatedAt") && TIME.matcher(text).matches()) {
            return text;
        }
        return key.equals("message") && ProtocolVocabulary.MESSAGES.contains(text) ? text : length(text);
    }

    private String standIn(String sort, String text) {
        Map<String, String> given = standIns.computeIfAbsent(sort, _ -> new HashMap<>());
        return given.computeIfAbsent(text, _ -> sort + "-" + (given.size() + 1));
    }

    private static String length(String text) {
        return text.isEmpty() ? text : "[" + text.codePointCount(0, text.length()) + " chars]";
    }
}
