package dev.reins.terminal.tools;

import dev.reins.client.model.ToolContent;
import dev.reins.present.diff.EditLocator;
import dev.reins.present.diff.FileDiff;
import dev.reins.present.diff.PatchLine;
import dev.reins.present.diff.PatchLine.PatchLineKind;
import dev.reins.present.diff.PatchReader;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Lays out changes to files as unified diffs. Control and bidirectional characters are shown, never obeyed or dropped. */
public final class DiffLines {
    private DiffLines() {}

    /** Each file's heading and hunks, in rows within the width. {@code made} says whether the files have the edit already. */
    public static List<Line> of(ToolContent.Diff diff, boolean made, Path workspace, int width) {
        List<Line> rows = new ArrayList<>();
        for (FileDiff file : FileDiff.of(diff, workspace, EditLocator.onDisk(workspace, made))) {
            if (!rows.isEmpty()) {
                rows.add(Line.EMPTY);
            }
            rows.addAll(heading(file, Style.STRONG).wrap(width));
            file.lines().forEach(line -> rows.addAll(rows(line, width)));
        }
        return rows;
    }

    /** One file's part of a patch by git, from its first hunk on. */
    public static List<Line> hunks(String patch, int width) {
        return PatchReader.read(patch).stream()
                .flatMap(file -> file.lines().stream())
                .dropWhile(line -> line.kind() != PatchLineKind.HUNK_HEADER)
                .flatMap(line -> rows(line, width).stream())
                .toList();
    }

    static Line heading(FileDiff file, Style pathStyle) {
        return VerbatimText.line(file.label(), pathStyle).plus(summary(file));
    }

    /** What happened to the file unless it was only edited, and how many lines it gained and lost. */
    static Line summary(FileDiff file) {
        String label = switch (file.operation()) {
            case "modify" -> "";
            case "add" -> " (new)";
            case "delete" -> " (deleted)";
            case "move" -> " (moved)";
            case "copy" -> " (copied)";
            default -> " (" + file.operation() + ")";
        };
        int added = file.count(PatchLineKind.ADDED);
        int removed = file.count(PatchLineKind.REMOVED);
        return VerbatimText.line(label, Style.MUTED)
                .plus(added == 0 ? "" : " +" + added, Style.GOOD)
                .plus(removed == 0 ? "" : " −" + removed, Style.BAD);
    }

    private static List<Line> rows(PatchLine line, int width) {
        return switch (line.kind()) {
            case ADDED -> rows("+ ", line, Style.GOOD, width);
            case REMOVED -> rows("- ", line, Style.BAD, width);
            case UNCHANGED -> rows("  ", line, Style.PLAIN, width);
            case HUNK_HEADER, NOTE ->
                VerbatimText.line(line.text(), Style.MUTED).wrap(width);
        };
    }

    private static List<Line> rows(String sign, PatchLine line, Style style, int width) {
        return VerbatimText.line(line.text(), style).wrap(width, Line.of(sign, style), Line.of("  "));
    }
}
