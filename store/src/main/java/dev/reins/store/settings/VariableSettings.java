package dev.reins.store.settings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.store.input.UsageException;
import dev.reins.store.jsonc.JsoncLocation;
import dev.reins.store.jsonc.JsoncNode;
import dev.reins.store.secrets.Secrets;
import dev.reins.store.secrets.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** An {@code env} or a {@code headers}, before its secrets are looked up. */
public final class VariableSettings {
    static final VariableSettings NONE = new VariableSettings(Map.of());

    private final Map<String, Value> values;

    private VariableSettings(Map<String, Value> values) {
        this.values = values;
    }

    /**
     * @param given an object, or an array of names and values
     * @param references an object from names to the names of secrets
     */
    static VariableSettings read(
            String owner, @Nullable JsoncNode given, @Nullable JsoncNode references, ReadContext reading) {
        return read(owner, given, references, reading, reading::value);
    }

    /** With another way than the usual to read a value's text. */
    static VariableSettings read(
            String owner,
            @Nullable JsoncNode given,
            @Nullable JsoncNode references,
            ReadContext reading,
            BiFunction<String, JsoncNode, Value> parser) {
        Map<String, JsoncNode> nodes = given == null ? Map.of() : byName(given, reading);
        Map<String, Value> values = new LinkedHashMap<>();
        for (Map.Entry<String, JsoncNode> entry : nodes.entrySet()) {
            JsoncNode node = entry.getValue();
            Value value = parser.apply(node.word(), node);
            values.put(checked(entry.getKey(), node), value);
            String plain = value.plain();
            if (plain != null && !plain.isEmpty() && node.json().isString()) {
                reading.plaintexts.add(new ReadContext.Plaintext(owner, entry.getKey(), node, plain));
            }
        }
        if (references != null) {
            for (Map.Entry<String, JsoncNode> entry :
                    ReadContext.named(List.of(references)).entrySet()) {
                JsoncNode node = entry.getValue();
                Section.agreed(nodes.get(entry.getKey()), node);
                reading.values.add(Value.secret(node.name(), node.location()));
                values.put(checked(entry.getKey(), node), reading.values.getLast());
            }
        }
        return new VariableSettings(values);
    }

    private static Map<String, JsoncNode> byName(JsoncNode given, ReadContext reading) {
        if (!given.json().isArray()) {
            return ReadContext.named(List.of(given));
        }
        Map<String, JsoncNode> nodes = new LinkedHashMap<>();
        for (JsoncNode item : given.items()) {
            Section pair = reading.section(item, ObjectType.PAIR);
            JsoncNode name = pair.get("name");
            JsoncNode value = pair.get("value");
            if (name == null || value == null) {
                throw item.location().mistake("needs both a name and a value. Add the one that is missing.");
            }
            JsoncNode earlier = nodes.put(checked(name.name(), name), value);
            if (earlier != null) {
                throw name.location()
                        .mistake(
                                "repeats the name on line " + earlier.location().line() + ". Keep one of the two.");
            }
        }
        return nodes;
    }

    private static String checked(String name, JsoncNode node) {
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (c == '=' || c <= ' ') {
                throw node.location().mistake("has a space or an = in its name. Give the name and the value apart.");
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

    JsoncLocation locationOf(String name) {
        return requireNonNull(values.get(name)).location();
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
