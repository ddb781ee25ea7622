package dev.reins.workbench.masking;

import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;

/**
 * Replaces secrets with {@value #MASK}. It knows some by their place, such as an MCP server's {@code env}, and remembers
 * those, so that they are masked wherever they turn up later. Any thread may use it.
 */
public final class Masker {
    public static final String MASK = "***";

    /** A shorter value is masked in its place only: hunting "1" or "true" everywhere would wreck the conversation. */
    private static final int SHORTEST_HUNTED = 8;

    private static final Set<String> SECRET_WORDS = Set.of(
            "TOKEN", "SECRET", "PASSWORD", "PASSWD", "PASSPHRASE", "KEY", "APIKEY", "CREDENTIALS", "AUTHORIZATION");

    /** Longest first, so that a secret that holds another goes whole. */
    private volatile String[] known = {};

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

    /** Masks this value from now on, unless it is short or is the path of an existing file. */
    public synchronized void remember(String value) {
        String secret = value.strip();
        if (secret.length() < SHORTEST_HUNTED
                || Arrays.asList(known).contains(secret)
                || (secret.startsWith("/") && new File(secret).exists())) {
            return;
        }
        String[] more = Arrays.copyOf(known, known.length + 1);
        more[known.length] = secret;
        Arrays.sort(more, (a, b) -> b.length() - a.length());
        known = more;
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

    /** The record without its secrets; the same object if it held none. */
    public Traffic traffic(Traffic traffic) {
        Json json = traffic.json();
        if (json.isAbsent()) {
            String text = text(traffic.text());
            return text.equals(traffic.text()) ? traffic : new Traffic(traffic.time(), traffic.source(), text, json);
        }
        Json masked = everywhere(byPlace(json));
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
        return frame;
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
        if (value.regionMatches(true, 0, "Bearer ", 0, 7) || value.regionMatches(true, 0, "Basic ", 0, 6)) {
            remember(value.substring(value.indexOf(' ')));
        }
        return MASK;
    }

    /** Works on decoded strings, so no way of escaping hides a secret and no secret can break the JSON. */
    private Json everywhere(Json json) {
        String text = json.string();
        if (text != null) {
            String masked = text(text);
            return masked.equals(text) ? json : Json.of(masked);
        }
        if (json.isArray()) {
            List<Json> items = new ArrayList<>(json.items().size());
            boolean changed = false;
            for (Json item : json.items()) {
                items.add(everywhere(item));
                changed |= !isSame(items.getLast(), item);
            }
            return changed ? Json.of(items) : json;
        }
        Map<String, Json> changed = null;
        for (Map.Entry<String, Json> field : json.fields().entrySet()) {
            Json masked = everywhere(field.getValue());
            if (!isSame(masked, field.getValue())) {
                changed = changed != null ? changed : new LinkedHashMap<>(json.fields());
                changed.put(field.getKey(), masked);
            }
        }
        return changed == null ? json : Json.of(changed);
    }

    @SuppressWarnings("ReferenceEquality") // An untouched value is passed on as it is, so comparing it costs nothing.
    private static boolean isSame(Json masked, Json original) {
        return masked == original;
    }
}
