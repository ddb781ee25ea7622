package dev.reins.terminal.dialog;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import dev.reins.client.model.ToolContent;
import dev.reins.present.wording.HiddenText;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shows an agent's words as a person must see them before agreeing: nothing is invisible, and padding is counted. */
public final class VisibleText {
    private static final int MAX_BLANK_LINES = 2;

    private VisibleText() {}

    /** For one row: a line feed is a symbol too. */
    public static String text(String text) {
        return Line.of(HiddenText.counted(text)).text();
    }

    /** Only a line feed ends a line, so a carriage return stays in sight. */
    static List<Line> lines(@Nullable String text, Style style) {
        List<Line> lines = new ArrayList<>();
        int blank = 0;
        for (String line : requireNonNullElse(text, "").split("\n", -1)) {
            if (line.chars().allMatch(c -> c == ' ' || c == '\t')) {
                blank++;
                continue;
            }
            boolean counted = blank > MAX_BLANK_LINES;
            Line gap = counted ? Line.of("<" + blank + " blank lines>", Style.WARNING) : Line.EMPTY;
            lines.addAll(Collections.nCopies(counted ? 1 : blank, gap));
            lines.add(Line.of(text(line), style));
            blank = 0;
        }
        return lines;
    }

    static Json json(Json value) {
        if (value.isObject()) {
            Map<String, Json> fields = new LinkedHashMap<>();
            value.fields().forEach((key, field) -> fields.put(HiddenText.characters(key), json(field)));
            // Two keys can come to the same spelling, and neither may hide the other.
            return fields.size() == value.fields().size()
                    ? Json.of(fields)
                    : Json.of(HiddenText.characters(value.toString()));
        } else if (value.isArray()) {
            return Json.of(value.items().stream().map(VisibleText::json).toList());
        }
        return value.isString() ? Json.of(HiddenText.characters(value.string(""))) : value;
    }

    static ToolContent.Diff diff(ToolContent.Diff diff) {
        List<ToolContent.Change> changes = new ArrayList<>();
        for (ToolContent.Change change : diff.changes()) {
            String oldPath = change.oldPath() == null ? null : text(change.oldPath());
            String before = source(change.oldText());
            String after = source(change.newText());
            changes.add(new ToolContent.Change(text(change.operation()), text(change.path()), oldPath, before, after));
        }
        return new ToolContent.Diff(changes, source(diff.patch()));
    }

    private static @Nullable String source(@Nullable String text) {
        return text == null ? null : HiddenText.characters(text).replaceAll("\r(?!\n)", "␍");
    }
}
