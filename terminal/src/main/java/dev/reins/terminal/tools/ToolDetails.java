package dev.reins.terminal.tools;

import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Status;
import dev.reins.client.model.ToolContent;
import dev.reins.client.model.ToolKind;
import dev.reins.present.wording.Escapes;
import dev.reins.present.wording.ShortPaths;
import dev.reins.present.wording.ToolTitles;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Lays out all that is known of one tool call or command, in labelled sections. An instance is used once. */
public final class ToolDetails {
    private static final Line INDENT = Line.of("    ");

    private final List<Line> rows = new ArrayList<>();
    private final Path workspace;
    private final int width;
    private final int room;

    public ToolDetails(Path workspace, int width) {
        this.workspace = workspace;
        this.width = width;
        this.room = Math.max(2, width - INDENT.width());
    }

    public List<Line> of(Entry.Terminal terminal) {
        TerminalRun command = whole(terminal);
        rows.addAll(new ToolLines(workspace, width).heading(command, Line.EMPTY));
        add(command, "");
        return rows;
    }

    private static TerminalRun whole(Entry.Terminal terminal) {
        return new TerminalRun(terminal, CommandOutput.of(terminal.output(), Integer.MAX_VALUE));
    }

    /** The terminals are those that the call shows, and the remark follows its title. */
    public List<Line> of(Entry.ToolCall call, List<Entry.Terminal> terminals, Line remark) {
        List<TerminalRun> commands = terminals.stream().map(ToolDetails::whole).toList();
        StatusMark mark = ToolLines.mark(call, commands);
        Style style = ToolLines.style(call.kind(), mark).withBold();
        Line title = Line.of(ToolTitles.of(call, workspace), style);
        rows.addAll(mark.row(title, ToolLines.failures(commands).plus(remark), width));
        boolean inInput = call.title().strip().equals(ToolTitles.command(call));
        if (!inInput && (call.title().strip().contains("\n") || title.width() > 2 * room)) {
            section("Title", FieldLines.of(Json.of(call.title()), room));
        }
        section("Input", FieldLines.of(call.input(), room));
        section("Locations", call.locations().stream().map(this::location).toList());
        StringBuilder text = new StringBuilder();
        for (ToolContent content : call.content()) {
            switch (content) {
                case ToolContent.Output(Content.Text(String words)) -> text.append(ToolTitles.unfenced(words));
                case ToolContent.Output(Content.TextResource file) -> {
                    ContentText.append(text, file);
                    text.append(file.text());
                }
                case ToolContent.Output(Content other) -> ContentText.append(text, other);
                case ToolContent.Diff diff ->
                    section("Changes", DiffLines.of(diff, call.status().equals(Status.COMPLETED), workspace, room));
                case ToolContent.Unknown(Json json) -> section("Content", FieldLines.of(json, room));
                case ToolContent.Terminal _, ToolContent.Subagent _ -> {}
            }
        }
        commands.forEach(command -> add(command, ToolTitles.command(call)));
        String shown = text.toString();
        boolean printed = call.kind().equals(ToolKind.EXECUTE);
        section("Output", printed ? CommandOutput.of(shown, Integer.MAX_VALUE).lines() : plain(shown));
        String result = call.output().string();
        if (result == null) {
            section("Result", FieldLines.of(call.output(), room));
        } else if (!result.strip().equals(shown.strip())) {
            section("Result", plain(result));
        }
        return rows;
    }

    private void add(TerminalRun command, String alreadyShown) {
        String line = command.terminal().command();
        if (line != null && !line.strip().equals(alreadyShown)) {
            section("Command", FieldLines.of(Json.of(line), room));
        }
        String label = command.terminal().truncated() ? "Terminal (the start was not kept)" : "Terminal";
        section(label, command.output().lines());
    }

    private Line location(Entry.ToolCall.Location place) {
        return VerbatimText.line(
                ShortPaths.in(place.path(), workspace) + (place.line() == null ? "" : ":" + place.line()), Style.PLAIN);
    }

    private static List<Line> plain(String text) {
        return Line.all(Escapes.strip(text).stripTrailing(), Style.PLAIN);
    }

    private void section(String label, List<Line> body) {
        if (!body.isEmpty()) {
            rows.add(Line.of("  " + label, Style.STRONG).cut(width));
            Line.wrapAll(body, room).forEach(line -> rows.add(INDENT.plus(line)));
        }
    }
}
