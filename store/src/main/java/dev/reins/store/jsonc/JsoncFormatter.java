package dev.reins.store.jsonc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.json.Json;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes new values with the indentation and line ends that a file already has. */
final class JsoncFormatter {
    private final String newline;
    private final String indent;

    JsoncFormatter(byte[] bytes, @Nullable JsoncNode top) {
        String text = new String(bytes, UTF_8);
        newline = text.contains("\r\n") ? "\r\n" : "\n";
        Matcher firstKey = Pattern.compile("\\n([ \\t]+)\"").matcher(text);
        indent = top != null && firstKey.find() ? firstKey.group(1) : "  ";
    }

    /** A line end, and the start of a line at this depth. */
    String line(int depth) {
        return newline + indent.repeat(depth);
    }

    /** A value on one line. */
    static String inline(Json value) {
        StringJoiner members = value.isArray() ? new StringJoiner(", ", "[", "]") : new StringJoiner(", ", "{ ", " }");
        value.fields().forEach((key, field) -> members.add(Json.of(key) + ": " + inline(field)));
        value.items().forEach(item -> members.add(inline(item)));
        return members.setEmptyValue(value.toString()).toString();
    }

    String format(Json value, int depth) {
        if (value.fields().isEmpty() && value.items().isEmpty()) {
            return value.toString();
        }
        if (value.isArray()) {
            StringJoiner items = new StringJoiner(", ", "[", "]");
            value.items().forEach(item -> items.add(format(item, depth)));
            return items.toString();
        }
        StringJoiner fields = new StringJoiner(",", "{", line(depth) + "}");
        value.fields()
                .forEach((key, field) -> fields.add(line(depth + 1) + Json.of(key) + ": " + format(field, depth + 1)));
        return fields.toString();
    }
}
