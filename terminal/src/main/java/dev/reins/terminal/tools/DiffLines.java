package dev.reins.terminal.tools;

import dev.reins.client.model.ToolContent;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Changes to files as unified diffs. Control and bidirectional characters are shown, never obeyed or dropped. */
public final class DiffLines {
    private DiffLines() {}

    /** Each file's heading and hunks, in rows within the width. */
    public static List<Line> of(ToolContent.Diff diff, Path workspace, int width) {
        List<Line> rows = new ArrayList<>();
        for (FileDiff file : FileDiff.of(diff, workspace)) {
            if (!rows.isEmpty()) {
                rows.add(Line.EMPTY);
            }
            rows.addAll(file.heading(Style.STRONG).wrap(width));
            file.hunks().forEach(line -> rows.addAll(rows(line, width)));
        }
        return rows;
    }

    /** One file's part of a patch by git, without the lines that name the file. */
    public static List<Line> hunks(String patch, int width) {
        List<Line> rows = new ArrayList<>();
        VerbatimText.split(patch).stream()
                .dropWhile(line -> !line.startsWith("@@"))
                .forEach(line -> rows.addAll(rows(line, width)));
        return rows;
    }

    private static List<Line> rows(String line, int width) {
        char sign = line.isEmpty() ? ' ' : line.charAt(0);
        if (sign != '+' && sign != '-' && sign != ' ') {
            return VerbatimText.line(line, Style.MUTED).wrap(width);
        }
        Style style = sign == '+' ? Style.GOOD : sign == '-' ? Style.BAD : Style.PLAIN;
        return VerbatimText.line(line.isEmpty() ? "" : line.substring(1), style)
                .wrap(width, Line.of(sign + " ", style), Line.of("  "));
    }
}
