package dev.reins.terminal.tools;

import dev.reins.client.json.Json;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Lays out a JSON value as labelled fields and lists. Control and bidirectional characters are shown, never obeyed or
 * dropped.
 */
public final class FieldLines {
    /** A value that is nested too deeply to leave this much room is shown as compact JSON. */
    private static final int MIN_ROOM = 12;

    private final List<Line> rows = new ArrayList<>();
    private final int width;

    private FieldLines(int width) {
        this.width = width;
    }

    /** Rows within the width; none for a value that is absent, null or empty. */
    public static List<Line> of(Json value, int width) {
        FieldLines fields = new FieldLines(width);
        if (value.hasValue() && !isEmpty(value)) {
            fields.add(value, Line.EMPTY, Line.EMPTY);
        }
        return fields.rows;
    }

    private void add(Json value, Line first, Line rest) {
        Line lead = first;
        if (!isNested(value) || width - rest.width() < MIN_ROOM) {
            for (String line : VerbatimText.split(text(value))) {
                rows.addAll(VerbatimText.line(line, Style.PLAIN).wrap(width, lead, rest));
                lead = rest;
            }
            return;
        }
        for (Json item : value.items()) {
            add(item, lead.plus("• ", Style.MUTED), rest.plus("  "));
            lead = rest;
        }
        for (Map.Entry<String, Json> field : value.fields().entrySet()) {
            field(VerbatimText.line(field.getKey() + ":", Style.MUTED), field.getValue(), lead, rest);
            lead = rest;
        }
    }

    private void field(Line label, Json value, Line first, Line rest) {
        Line inner = rest.plus("  ");
        if (isNested(value) || VerbatimText.split(text(value)).size() > 1) {
            rows.addAll(label.wrap(width, first, rest));
            add(value, inner, inner);
        } else {
            String text = text(value).replaceFirst("\r?\n$", "");
            rows.addAll(
                    label.plus(" ").plus(VerbatimText.line(text, Style.PLAIN)).wrap(width, first, inner));
        }
    }

    private static String text(Json value) {
        return isEmpty(value) ? "(empty)" : value.isString() ? value.string("") : value.toString();
    }

    private static boolean isNested(Json value) {
        return !value.items().isEmpty() || !value.fields().isEmpty();
    }

    private static boolean isEmpty(Json value) {
        boolean container = value.isArray() || value.isObject();
        return container ? !isNested(value) : "".equals(value.string());
    }
}
