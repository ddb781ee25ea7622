package dev.reins.store.settings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.store.input.UsageException;
import dev.reins.store.jsonc.Node;
import dev.reins.store.jsonc.Place;
import dev.reins.store.secrets.Secrets;
import dev.reins.store.secrets.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** An {@code env} or a {@code headers}, before its secrets are looked up. */
public final class Variables {
    static final Variables NONE = new Variables(Map.of());

    private final Map<String, Value> values;

    private Variables(Map<String, Value> values) {
        this.values = values;
    }

    /**
     * @param given an object, or an array of names and values
     * @param references an object from names to the names of secrets
     */
    static Variables read(String owner, @Nullable Node given, @Nullable Node references, Reading reading) {
        return read(owner, given, references, reading, reading::value);
    }

    /** With another way than the usual to read a value's text. */
    static Variables read(
            String owner,
            @Nullable Node given,
            @Nullable Node references,
            Reading reading,
            BiFunction<String, Node, Value> parser) {
        Map<String, Node> nodes = given == null ? Map.of() : byName(given, reading);
        Map<String, Value> values = new LinkedHashMap<>();
        for (Map.Entry<String, Node> entry : nodes.entrySet()) {
            Node node = entry.getValue();
            Value value = parser.apply(node.word(), node);
            values.put(checked(entry.getKey(), node), value);
            String plain = value.plain();
            if (plain != null && !plain.isEmpty() && node.json().isString()) {
                reading.plaintexts.add(new Reading.Plaintext(owner, entry.getKey(), node, plain));
            }
        }
        if (references != null) {
            for (Map.Entry<String, Node> entry :
                    Reading.named(List.of(references)).entrySet()) {
                Node node = entry.getValue();
                Section.agreed(nodes.get(entry.getKey()), node);
                reading.values.add(Value.secret(node.name(), node.place()));
                values.put(checked(entry.getKey(), node), reading.values.getLast());
            }
        }
        return new Variables(values);
    }

    private static Map<String, Node> byName(Node given, Reading reading) {
        if (!given.json().isArray()) {
            return Reading.named(List.of(given));
        }
        Map<String, Node> nodes = new LinkedHashMap<>();
        for (Node item : given.items()) {
            Section pair = reading.section(item, Shape.PAIR);
            Node name = pair.get("name");
            Node value = pair.get("value");
            if (name == null || value == null) {
                throw item.place().mistake("needs both a name and a value. Add the one that is missing.");
            }
            Node earlier = nodes.put(checked(name.name(), name), value);
            if (earlier != null) {
                throw name.place()
                        .mistake("repeats the name on line " + earlier.place().line() + ". Keep one of the two.");
            }
        }
        return nodes;
    }

    private static String checked(String name, Node node) {
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (c == '=' || c <= ' ') {
                throw node.place().mistake("has a space or an = in its name. Give the name and the value apart.");
            }
        }
        return name;
    }

    /** The values, looked up. A missing secret is a {@link UsageException}. */
    public Map<String, String> resolve(Secrets secrets) {
        return resolve(new Value.Scope(secrets));
    }

    Map<String, String> resolve(Value.Scope scope) {
        Map<String, String> resolved = new LinkedHashMap<>();
        for (Map.Entry<String, Value> entry : values.entrySet()) {
            resolved.put(entry.getKey(), entry.getValue().resolve(scope));
        }
        return resolved;
    }

    Place placeOf(String name) {
        return requireNonNull(values.get(name)).place();
    }

    Set<String> names() {
        return values.keySet();
    }

    /** Those that stand in the file as they are. */
    Map<String, String> plain() {
        Map<String, String> plain = new LinkedHashMap<>();
        values.forEach((name, value) -> plain.put(name, requireNonNullElse(value.plain(), "")));
        return plain;
    }

    @Override
    public String toString() {
        return values.keySet().toString();
    }
}
