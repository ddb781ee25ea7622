package dev.reins.server.view;

import dev.reins.client.json.Json;
import dev.reins.present.wording.Escapes;
import dev.reins.present.wording.HiddenText;
import dev.reins.server.view.PageJson.Tuple;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Shortens and formats texts for the page. */
public final class PageText {
    @Tuple
    public record NamedText(String name, String text) {}

    private static final int MAX_INDENT = 12;

    /** These would let a title turn its own words round, and those after it. */
    private static final Pattern DIRECTIONS = Pattern.compile("[\\u202A-\\u202E\\u2066-\\u2069]");

    private PageText() {}

    /** The start of a text, which never ends in half a character. */
    static String head(String text, int most) {
        return text.length() <= most
                ? text
                : text.substring(0, Character.isLowSurrogate(text.charAt(most)) ? most - 1 : most);
    }

    /** As {@link #head}, with word of what is left out. */
    public static String cut(String text, int most) {
        return text.length() <= most ? text : head(text, most) + "… <" + (text.length() - most) + " more characters>";
    }

    /** The start of a text as one line. */
    public static String line(String text, int most) {
        String line = DIRECTIONS.matcher(Escapes.oneLine(head(text, 4 * most))).replaceAll("");
        return line.length() <= most ? line : head(line, most) + "…";
    }

    /** As a person must see it before agreeing to it: nothing is invisible, and padding is counted. */
    static String revealed(String text) {
        String codes = Pattern.compile("[\\x00-\\x08\\x0B-\\x1F]")
                .matcher(HiddenText.counted(text))
                .replaceAll(code -> Character.toString(0x2400 + code.group().charAt(0)));
        return Pattern.compile("\n(?:[ \t]*+\n){3,}+")
                .matcher(codes)
                .replaceAll(run -> "\n<" + (run.group().lines().count() - 1) + " blank lines>\n");
    }

    /** An object's fields as pairs of a name and a text; any other value as one pair with no name. */
    static List<NamedText> fields(Json value, UnaryOperator<String> shown) {
        Map<String, Json> fields = value.isObject() || !value.hasValue() ? value.fields() : Map.of("", value);
        List<NamedText> named = new ArrayList<>();
        fields.forEach((name, field) -> {
            String text = field.isString() ? field.string("") : field.toString();
            named.add(new NamedText(shown.apply(name), shown.apply(text)));
        });
        return named;
    }

    /** JSON with a line for each field and item, down to a depth that still fits a panel. */
    public static String indented(Json value, int depth) {
        if (depth > MAX_INDENT || (value.fields().isEmpty() && value.items().isEmpty())) {
            return value.toString();
        }
        String line = "\n" + "  ".repeat(depth);
        Stream<String> parts = Stream.concat(
                value.items().stream().map(item -> indented(item, depth + 1)),
                value.fields().entrySet().stream()
                        .map(field -> Json.of(field.getKey()) + ": " + indented(field.getValue(), depth + 1)));
        String brackets = value.isArray() ? "[]" : "{}";
        return parts.collect(
                Collectors.joining("," + line + "  ", brackets.charAt(0) + line + "  ", line + brackets.charAt(1)));
    }
}
