package dev.reins.workbench.masking;

import dev.reins.client.json.Json;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Field;
import dev.reins.client.model.Question;
import dev.reins.client.model.Traffic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Replaces secrets with {@value #MASK}. It knows some by their place, such as an MCP server's {@code env}, and remembers
 * those, so that they are masked wherever they turn up later. Any thread may use it.
 */
public final class Masker {
    public static final String MASK = "***";

    /** What holds a session together. A server's harmless value may well occur in these. */
    private static final Set<String> STRUCTURE = Set.of(
            "jsonrpc",
            "id",
            "method",
            "sessionId",
            "sessionUpdate",
            "messageId",
            "toolCallId",
            "terminalId",
            "optionId",
            "type",
            "kind",
            "status",
            "state",
            "stopReason",
            "outcome",
            "cwd",
            "question_id",
            "request_id",
            "tool_call_id",
            "entry_id",
            "option_kind",
            "stop_reason");

    /** Under these, keys are data too, and none is structure. */
    private static final Set<String> FREE_FORM = Set.of("rawInput", "rawOutput", "data", "_meta");

    private static final Set<String> SECRET_WORDS = Set.of(
            "TOKEN", "SECRET", "PASSWORD", "PASSWD", "PASSPHRASE", "KEY", "APIKEY", "CREDENTIALS", "AUTHORIZATION");

    /** A server's harmless value, such as a folder, may well occur in these variables. */
    private static final Set<String> SET_UP = Set.of("PATH", "HOME", "REINS_HOME", "REINS_CONFIG");

    /** Longest first, so that a secret that holds another goes whole. */
    private volatile String[] known = {};

    /** Those that are too short to hunt, and are masked only as the whole {@code value} of a pair or answer to a field. */
    private final Set<String> brief = ConcurrentHashMap.newKeySet();

    /** Starts with the variables whose names say that they are secret. */
    public Masker(Map<String, String> env) {
        rememberNamed(env);
    }

    /** Remembers the variables whose names say that they are secret. */
    public void rememberNamed(Map<String, String> env) {
        env.forEach((name, value) -> {
            if (isSecretName(name)) {
                remember(value);
            }
        });
    }

    /** Remembers what is about to be answered to the secret fields of a form. */
    public void rememberAnswer(Question question, Answer answer) {
        if (question instanceof Question.Form form && answer instanceof Answer.Accept accepted) {
            for (Field field : form.fields()) {
                String value = Json.of(accepted.values().get(field.name())).string();
                if (field.secret() && value != null) {
                    remember(value);
                }
            }
        }
    }

    /** Whether a variable, flag or query parameter has a word such as TOKEN or KEY in its name. */
    static boolean isSecretName(String name) {
        StringTokenizer words = new StringTokenizer(name.toUpperCase(Locale.ROOT), "_-.");
        while (words.hasMoreTokens()) {
            String word = words.nextToken();
            if (SECRET_WORDS.contains(word)
                    || word.endsWith("TOKEN")
                    || word.endsWith("SECRET")
                    || word.endsWith("PASSWORD")) {
                return true;
            }
        }
        return false;
    }

    /** Masks this value from now on, in each of its {@link Spellings}. */
    public synchronized void remember(String value) {
        Set<String> all = new LinkedHashSet<>(Arrays.asList(known));
        List<String> spellings = all.contains(value) ? List.of(value) : Spellings.of(value);
        if (spellings.isEmpty()) {
            brief.add(value);
        } else if (all.addAll(spellings)) {
            String[] more = all.toArray(new String[0]);
            Arrays.sort(more, (a, b) -> b.length() - a.length());
            known = more;
        }
    }

    /** Not to be changed. */
    String[] known() {
        return known;
    }

    /** A command line without the values of flags and variables such as {@code --api-key}, which it remembers. */
    public List<String> arguments(List<String> argv) {
        List<String> masked = new ArrayList<>();
        boolean valueFollows = false;
        for (String word : argv) {
            int equals = word.indexOf('=');
            String name = equals < 0 ? word : word.substring(0, equals);
            boolean named = name.indexOf(' ') < 0 && name.indexOf('/') < 0 && isSecretName(name);
            if (valueFollows && !word.startsWith("--")) {
                masked.add(hide(word));
            } else {
                masked.add(named && equals > 0 ? name + "=" + hide(word.substring(equals + 1)) : text(word));
            }
            valueFollows = named && equals < 0 && word.startsWith("-");
        }
        return masked;
    }

    /** The text without known secrets and URL credentials; the same object if it held none. */
    public String text(String text) {
        String masked = text;
        for (String secret : known) {
            masked = masked.length() < secret.length() ? masked : masked.replace(secret, MASK);
        }
        return Addresses.mask(masked);
    }

    /** The value without known secrets and URL credentials, at any depth. */
    public Json json(Json json) {
        return everywhere(json, false);
    }

    /** Whether a variable is a secret by its name, or holds one under a name that is no part of a system's set-up. */
    public boolean isSecret(String name, String value) {
        return isSecretName(name) || (!SET_UP.contains(name) && !text(value).equals(value));
    }

    /** The record without its secrets; the same object if it held none. */
    public Traffic traffic(Traffic traffic) {
        Json json = traffic.json();
        if (json.isAbsent()) {
            String text = text(traffic.text());
            return text.equals(traffic.text()) ? traffic : new Traffic(traffic.time(), traffic.source(), text, json);
        }
        Json masked = everywhere(byPlace(json), false);
        return isSame(masked, json)
                ? traffic
                : new Traffic(traffic.time(), traffic.source(), masked.toString(), masked);
    }

    private Json byPlace(Json frame) {
        Json params = frame.get("params");
        if (!params.get("mcpServers").items().isEmpty()) {
            List<Json> servers =
                    params.get("mcpServers").items().stream().map(this::server).toList();
            return frame.with("params", params.with("mcpServers", servers));
        }
        if (params.get("env").isArray()) {
            return frame.with("params", params.with("env", pairs(params.get("env"), false)));
        }
        Json result = frame.get("result");
        return result.get("action").isString() && result.get("content").isObject()
                ? frame.with("result", result.with("content", answers(result.get("content"))))
                : frame;
    }

    private Json answers(Json answers) {
        Json masked = answers;
        for (Map.Entry<String, Json> answer : answers.fields().entrySet()) {
            String value = answer.getValue().string();
            if (value != null && (brief.contains(value) || Arrays.asList(known).contains(value))) {
                masked = masked.with(answer.getKey(), MASK);
            }
        }
        return masked;
    }

    private Json server(Json server) {
        Json args = server.get("args");
        return server.with("env", pairs(server.get("env"), true))
                .with("headers", pairs(server.get("headers"), true))
                .with(
                        "args",
                        args.isArray()
                                ? arguments(args.items().stream()
                                        .map(arg -> arg.string(""))
                                        .toList())
                                : args);
    }

    private Json pairs(Json pairs, boolean all) {
        if (!pairs.isArray()) {
            return pairs;
        }
        List<Json> masked = new ArrayList<>();
        for (Json pair : pairs.items()) {
            boolean secret = all || isSecretName(pair.get("name").string(""));
            masked.add(secret ? pair.with("value", hide(pair.get("value").string(""))) : pair);
        }
        return Json.of(masked);
    }

    private String hide(String value) {
        remember(value);
        return MASK;
    }

    /** Works on decoded strings, so no way of escaping hides a secret and no secret can break the JSON. */
    private Json everywhere(Json json, boolean free) {
        String text = free && json.isNumber() ? json.toString() : json.string();
        if (text != null) {
            String masked = text(text);
            return masked.equals(text) ? json : Json.of(masked);
        }
        if (json.isArray()) {
            List<Json> items = new ArrayList<>(json.items().size());
            boolean changed = false;
            for (Json item : json.items()) {
                items.add(everywhere(item, free));
                changed |= !isSame(items.getLast(), item);
            }
            return changed ? Json.of(items) : json;
        }
        return json.isObject() ? fields(json, free) : json;
    }

    private Json fields(Json object, boolean free) {
        Map<String, Json> changed = null;
        for (Map.Entry<String, Json> field : object.fields().entrySet()) {
            String key = field.getKey();
            Json value = field.getValue();
            if (!free && value.isString() && STRUCTURE.contains(key)) {
                continue;
            }
            boolean isBrief = free && key.equals("value") && value.isString() && brief.contains(value.string(""));
            Json masked = isBrief ? Json.of(MASK) : everywhere(value, free || FREE_FORM.contains(key));
            String maskedKey = free ? text(key) : key;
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
