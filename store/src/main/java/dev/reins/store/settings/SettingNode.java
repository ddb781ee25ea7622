package dev.reins.store.settings;

import dev.reins.client.json.Json;
import dev.reins.store.input.Spelling;
import dev.reins.store.jsonc.InvalidValueException;
import dev.reins.store.jsonc.JsoncLocation;
import dev.reins.store.jsonc.JsoncNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A value of the settings, whose parts are found by their canonical names. It keeps its line and its key as the user spelled
 * it, for messages and for writing back. A null counts as absent.
 *
 * <p>A setting can stand in the file more than once, under several spellings. {@link #get} requires those to agree, while
 * {@link #members(String)} adds them up. These and the typed accessors throw {@link InvalidValueException}, whose message never
 * holds a value, since any may be a secret.
 */
public final class SettingNode {
    final JsoncNode source;
    final SettingKey key;

    /** Null for a collection and for a plain value. */
    final @Nullable ObjectType type;

    final Map<String, List<SettingNode>> fields = new HashMap<>();
    final List<SettingNode> members = new ArrayList<>();

    /** For a variable in an array, the location of its name and value together; else that of the value. */
    JsoncLocation entry;

    /** The object under a server's {@code command}, where Zed used to keep the program, its arguments and variables. */
    @Nullable
    SettingNode wrapper;

    private final String name;
    private @Nullable InvalidValueException deferred;

    SettingNode(JsoncNode source, SettingKey key, @Nullable ObjectType type, String name) {
        this.source = source;
        this.key = key;
        this.type = type;
        this.name = name.strip();
        this.entry = source.location();
    }

    void add(String setting, SettingNode value) {
        fields.putIfAbsent(setting, new ArrayList<>());
        all(setting).add(value);
    }

    /** Keeps the first mistake, to throw it when this node's parts are read. */
    void defer(InvalidValueException mistake) {
        deferred = deferred == null ? mistake : deferred;
    }

    /** What a member of a collection is called; empty if it has no name. */
    public String name() {
        return name;
    }

    /** The value as it is written. */
    public Json json() {
        return source.json();
    }

    public JsoncLocation location() {
        return source.location();
    }

    /** The path of what has to go when this value is removed. */
    public List<Object> entryPath() {
        return entry.path();
    }

    /** Whether this variable's value is the bare name of a secret. */
    public boolean namesSecret() {
        return key.layout() == SettingKey.ValueLayout.SECRET_NAMES;
    }

    /** The setting that this value gives in the place of a whole object; null if it is no such shorthand. */
    @Nullable
    String shorthand() {
        return type == null || json().isObject() ? null : type.shorthand();
    }

    /** Whether the file has a setting, and only in other clients' spellings. */
    boolean hasOnlyRespelled(String setting) {
        return !all(setting).isEmpty() && !json().get(setting).hasValue();
    }

    /** Each value that the file has for a setting, unchecked. */
    List<SettingNode> all(String setting) {
        return fields.getOrDefault(setting, List.of());
    }

    /** The one value of a setting; null if there is none. */
    @Nullable
    SettingNode get(String setting) {
        requireSoundObject();
        SettingNode value = null;
        for (SettingNode each : all(setting)) {
            value = each.key.isSupplement() ? value : agreed(value, each);
        }
        return value;
    }

    void requireAgreement(String setting) {
        var _ = get(setting);
    }

    /** The first of two values for the same setting, which must not disagree. */
    static @Nullable SettingNode agreed(@Nullable SettingNode one, @Nullable SettingNode other) {
        if (one != null && other != null && !one.json().equals(other.json())) {
            throw other.mistake("and " + one.location().key() + " on line "
                    + one.location().line() + " set the same thing, and disagree. Keep one of the two.");
        }
        return one != null ? one : other;
    }

    /** The object under a key, or else an empty one. */
    SettingNode object(String setting) {
        SettingNode value = get(setting);
        return value != null ? value : new SettingNode(JsoncNode.emptyObject(location()), key, null, "");
    }

    SettingNode required(String setting) {
        SettingNode value = get(setting);
        if (value == null) {
            throw mistake("has no " + setting + ". Add one.");
        }
        return value;
    }

    /** The value of a setting that is a string; null if it is absent or blank. */
    @Nullable
    SettingNode filled(String setting) {
        SettingNode value = get(setting);
        return value == null || value.string().isBlank() ? null : value;
    }

    /** A string without the spaces around it; null if it is absent or blank. */
    @Nullable
    String text(String setting) {
        SettingNode value = filled(setting);
        return value == null ? null : value.nonBlank();
    }

    boolean flag(String setting, boolean fallback) {
        SettingNode value = get(setting);
        return value == null ? fallback : value.flag();
    }

    /** The members of this collection. */
    List<SettingNode> members() {
        if (deferred != null) {
            throw deferred;
        }
        return members;
    }

    /** The members of a collection, from all of its spellings. */
    List<SettingNode> members(String setting) {
        requireSoundObject();
        List<SettingNode> sum = new ArrayList<>();
        for (SettingNode collection : all(setting)) {
            sum.addAll(collection.members());
        }
        return sum;
    }

    /** The members of a collection by name. Two of the same name must agree. */
    Map<String, SettingNode> named(String setting) {
        Map<String, SettingNode> named = new LinkedHashMap<>();
        for (SettingNode member : members(setting)) {
            agreed(named.putIfAbsent(member.name, member), member);
        }
        return named;
    }

    /** The items of a list whose spellings must agree. */
    List<SettingNode> items(String setting) {
        SettingNode list = get(setting);
        return list == null ? List.of() : list.members();
    }

    /** Visits this value and all inside it, each with the canonical names that lead there, whatever their spelling. */
    void walk(String route, BiConsumer<String, SettingNode> visitor) {
        visitor.accept(route, this);
        fields.forEach((setting, values) -> values.forEach(value -> value.walk(route + "\n" + setting, visitor)));
        members.forEach(member -> member.walk(route + "\n" + member.name, visitor));
    }

    private void requireSoundObject() {
        if (deferred != null) {
            throw deferred;
        } else if (!json().isObject() && shorthand() == null) {
            throw expected(JsoncNode.OBJECT);
        }
    }

    String string() {
        String string = json().string();
        if (string == null) {
            throw expected("a string, in double quotes");
        } else if (string.indexOf('\0') >= 0) {
            throw mistake("holds a NUL character. Remove it.");
        }
        return string;
    }

    /** A string with something in it, without the spaces around. */
    String nonBlank() {
        if (string().isBlank()) {
            throw mistake("is empty. Fill it in.");
        }
        return string().strip();
    }

    /** A string, or a number or boolean as it is spelled. */
    String scalarText() {
        return json().isNumber() || json().isBoolean() ? json().toString() : string();
    }

    /** One of a few words, which may be written in any case. */
    String oneOf(List<String> words, String wanted) {
        String word = json().string("").strip().toLowerCase(Locale.ROOT);
        if (!words.contains(word)) {
            throw mistake(("must be " + wanted + ". " + Spelling.hint(word, words)).strip());
        }
        return word;
    }

    boolean flag() {
        if (!json().isBoolean()) {
            throw expected("true or false, without quotes");
        }
        return json().isTrue();
    }

    /** A number, or a string that is a plain decimal one. */
    double number() {
        Double number = json().number();
        if (number == null && !json().string("").matches("[0-9]+(\\.[0-9]+)?")) {
            throw expected("a number, with no unit and with a point for a fraction");
        }
        return number != null ? number : Double.parseDouble(string());
    }

    int wholeNumber(int least, int most) {
        double number = number();
        if (number != Math.rint(number) || number < least || number > most) {
            String limit = most == Integer.MAX_VALUE ? " up." : " to " + most + ".";
            throw mistake("must be a whole number from " + least + limit);
        }
        return (int) number;
    }

    InvalidValueException expected(String wanted) {
        return source.expected(wanted);
    }

    InvalidValueException mistake(String predicate) {
        return location().mistake(predicate);
    }

    @Override
    public String toString() {
        return location().toString();
    }
}
