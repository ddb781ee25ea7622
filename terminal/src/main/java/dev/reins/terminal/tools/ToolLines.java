package dev.reins.terminal.tools;

import dev.reins.client.conventions.Words;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Status;
import dev.reins.client.model.ToolContent;
import dev.reins.client.model.ToolKind;
import dev.reins.present.diff.FileDiff;
import dev.reins.present.wording.ShortPaths;
import dev.reins.present.wording.ToolResults;
import dev.reins.present.wording.ToolTitles;
import dev.reins.terminal.text.Colour;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Span;
import dev.reins.terminal.text.Style;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Lays out a tool call or a command in a few rows: a mark and a title, the files that changed, and the end of the
 * output.
 */
public record ToolLines(Path workspace, int width) {
    static final int OUTPUT_LINES = 4;

    private static final int MAX_FILES = 6;
    private static final int LATEST_PIECES = 200;
    private static final int LATEST_CHARS = 8000;
    private static final Line INDENT = Line.of("  ");
    private static final Line GUTTER = Line.of("  │ ", Style.MUTED);

    /**
     * Rows within the width.
     *
     * @param commands the terminals that the call shows
     * @param remark what follows the title
     */
    public List<Line> of(Entry.ToolCall call, List<TerminalRun> commands, Line remark) {
        StatusMark mark = mark(call, commands);
        String title = ToolTitles.of(call, workspace);
        List<FileDiff> files = FileDiff.of(call.content(), workspace);
        if (files.size() == 1 && title.matches("Edit(ing)? files?")) {
            title = ToolTitles.firstLine("Edit " + files.getFirst().label());
        }
        boolean changes = mark != StatusMark.FAILED && mark != StatusMark.CANCELLED;
        boolean named = files.size() == 1 && title.contains(files.getFirst().label());
        Line summary = named && changes ? DiffLines.summary(files.getFirst()) : Line.EMPTY;
        Line suffix = summary.plus(failures(commands)).plus(remark);
        List<Line> rows = new ArrayList<>(mark.row(coloured(title, call.kind(), mark), suffix, width));
        String command = ToolTitles.firstLine(ShortPaths.in(ToolTitles.command(call), workspace));
        if (call.kind().equals(ToolKind.EXECUTE) && !title.contains(command)) {
            rows.add(INDENT.plus("$ " + command, Style.MUTED).cut(width));
        }
        for (FileDiff file : named ? List.<FileDiff>of() : files.subList(0, Math.min(MAX_FILES, files.size()))) {
            Line line = changes ? DiffLines.heading(file, Style.PLAIN) : VerbatimText.line(file.label(), Style.MUTED);
            rows.addAll(line.wrap(width, INDENT, INDENT));
        }
        int unlisted = files.size() - MAX_FILES;
        if (unlisted > 0) {
            rows.add(INDENT.plus("… " + unlisted + " more", Style.MUTED).cut(width));
        }
        int withoutOutput = rows.size();
        if (mark == StatusMark.FAILED || !call.kind().equals(ToolKind.READ)) {
            commands.forEach(each -> rows.addAll(tail(each.output())));
        }
        if (rows.size() == withoutOutput && (mark == StatusMark.FAILED || hasRun(call)) && !onlyHoldsItsPlan(call)) {
            rows.addAll(
                    mark.isFinal() ? tail(CommandOutput.of(result(call, call.content()), OUTPUT_LINES)) : latest(call));
        }
        return rows;
    }

    /** A command that belongs to no call. */
    public List<Line> of(TerminalRun command, Line remark) {
        return Line.concat(heading(command, remark), tail(command.output()));
    }

    List<Line> heading(TerminalRun command, Line remark) {
        String line = command.terminal().command();
        String title = line == null ? "Terminal" : "$ " + ToolTitles.firstLine(ShortPaths.in(line, workspace));
        Line suffix = failures(List.of(command)).plus(remark);
        return command.mark().row(coloured(title, ToolKind.EXECUTE, command.mark()), suffix, width);
    }

    static StatusMark mark(Entry.ToolCall call, List<TerminalRun> commands) {
        StatusMark mark = StatusMark.of(call.status());
        boolean failed = commands.stream().anyMatch(each -> each.mark() == StatusMark.FAILED);
        return mark == StatusMark.DONE && failed ? StatusMark.FAILED : mark;
    }

    /** Of a command only the program is coloured, since a row of yellow is hard to read on white. */
    private static Line coloured(String title, ToolKind kind, StatusMark mark) {
        Style style = style(kind, mark);
        int end = style.equals(Style.WARNING) ? title.indexOf(' ', 2) : -1;
        int split = end < 0 ? title.length() : end;
        return Line.of(title.substring(0, split), style).plus(title.substring(split));
    }

    static Style style(ToolKind kind, StatusMark mark) {
        if (mark == StatusMark.FAILED) {
            return Style.BAD;
        }
        return switch (kind.value()) {
            case "read", "search", "fetch" -> Style.ACCENT;
            case "execute" -> Style.WARNING;
            case "edit", "move" -> Style.PLAIN.in(Colour.BLUE);
            case "delete" -> Style.BAD;
            default -> Style.PLAIN;
        };
    }

    static Line failures(List<TerminalRun> commands) {
        return commands.stream()
                .filter(command -> command.mark() == StatusMark.FAILED)
                .map(command -> Line.of(" · " + ToolResults.failure(command.terminal()), Style.BAD))
                .reduce(Line.EMPTY, Line::plus);
    }

    /** The question has shown the plan, which is no reason for its refusal. */
    private static boolean onlyHoldsItsPlan(Entry.ToolCall call) {
        return call.kind().equals(ToolKind.SWITCH_MODE)
                && result(call, call.content())
                        .strip()
                        .equals(call.input().get("plan").string("").strip());
    }

    /** Before a command runs, its content describes it. */
    private static boolean hasRun(Entry.ToolCall call) {
        return call.kind().equals(ToolKind.EXECUTE)
                && (call.status().equals(Status.IN_PROGRESS) || call.status().equals(Status.COMPLETED));
    }

    /** Output that still grows is drawn for every frame, so only its end is read, and the lines before go uncounted. */
    private List<Line> latest(Entry.ToolCall call) {
        List<ToolContent> content = call.content();
        String text = result(call, content.subList(Math.max(0, content.size() - LATEST_PIECES), content.size()));
        int from = text.length() <= LATEST_CHARS ? 0 : text.lastIndexOf('\n', text.length() - LATEST_CHARS) + 1;
        return rows(CommandOutput.of(text.substring(from), OUTPUT_LINES));
    }

    private static String result(Entry.ToolCall call, List<ToolContent> pieces) {
        return ToolResults.of(call, () -> text(pieces));
    }

    private static String text(List<ToolContent> pieces) {
        StringBuilder text = new StringBuilder();
        for (ToolContent content : pieces) {
            switch (content) {
                case ToolContent.Output(Content.Text(String words)) -> text.append(ToolTitles.unfenced(words));
                case ToolContent.Output(Content other) -> ContentText.append(text, other);
                default -> {}
            }
        }
        return text.toString();
    }

    private List<Line> tail(CommandOutput output) {
        List<Line> rows = new ArrayList<>();
        long earlier = output.earlier();
        if (earlier > 0) {
            rows.add(GUTTER.plus("… " + Words.count(earlier, "earlier line"), Style.MUTED)
                    .cut(width));
        }
        rows.addAll(rows(output));
        return rows;
    }

    private List<Line> rows(CommandOutput output) {
        List<Line> lines = output.lines();
        return lines.stream().map(line -> GUTTER.plus(muted(line)).cut(width)).toList();
    }

    private static Line muted(Line line) {
        return new Line(line.spans().stream()
                .map(span -> span.style().equals(Style.PLAIN) ? new Span(span.text(), Style.MUTED) : span)
                .toList());
    }
}
