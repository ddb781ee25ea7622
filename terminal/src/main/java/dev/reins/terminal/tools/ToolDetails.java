package dev.reins.terminal.tools;

import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.ToolContent;
import dev.reins.client.model.ToolKind;
import dev.reins.present.wording.Escapes;
import dev.reins.present.wording.ShortPaths;
import dev.reins.present.wording.ToolTitles;
import dev.reins.terminal.output.CommandOutput;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** All that is known of a tool call or a command, in labelled sections. */
public final class ToolDetails {
    private static final Line INDENT = Line.of("    ");

    private final List<Line> rows = new ArrayList<>();
    private final Path workspace;
    private final int width;
    private final int room;

    private ToolDetails(Path workspace, int width) {
        this.workspace = workspace;
        this.width = width;
        this.room = Math.max(2, width - INDENT.width());
    }

    /** The terminals are those that the call shows, and the remark follows its title. */
    public static List<Line> of(
            Entry.ToolCall call, List<Entry.Terminal> terminals, Line remark, Path workspace, int width) {
        ToolDetails details = new ToolDetails(workspace, width);
        details.add(call, terminals.stream().map(ToolDetails::whole).toList(), remark);
        return details.rows;
    }

    public static List<Line> of(Entry.Terminal terminal, Path workspace, int width) {
        ToolDetails details = new ToolDetails(workspace, width);
        TerminalRun command = whole(terminal);
        details.rows.addAll(ToolLines.heading(command, Line.EMPTY, workspace, width));
        details.add(command, "");
        return details.rows;
    }

    private static TerminalRun whole(Entry.Terminal terminal) {
        return new TerminalRun(terminal, CommandOutput.of(terminal.output(), Integer.MAX_VALUE));
    }

    private void add(Entry.ToolCall call, List<TerminalRun> commands, Line remark) {
        StatusMark mark = ToolLines.mark(call, commands);
        Line title = Line.of(
                ToolTitles.of(call, workspace),
                ToolLines.style(call.kind(), mark).withBold());
        rows.addAll(mark.row(title, ToolLines.failures(commands).plus(remark), width));
        boolean inInput = call.title().strip().equals(ToolTitles.command(call));
        if (!inInput && (call.title().strip().contains("\n") || title.width() > 2 * room)) {
            section("Title", FieldLines.of(Json.of(call.title()), room));
        }
        section("Input", FieldLines.of(call.input(), room));
        section(
                "Locations",
                call.locations().stream()
                        .flatMap(place -> location(place).wrap(room).stream())
                        .toList());
        StringBuilder text = new StringBuilder();
        for (ToolContent content : call.content()) {
            switch (content) {
                case ToolContent.Output(Content.Text(String words)) -> text.append(ToolTitles.unfenced(words));
                case ToolContent.Output(Content.TextResource file) -> {
                    ContentText.append(text, file);
                    text.append(file.text());
                }
                case ToolContent.Output(Content other) -> ContentText.append(text, other);
                case ToolContent.Diff diff -> section("Changes", DiffLines.of(diff, workspace, room));
                case ToolContent.Unknown(Json json) -> section("Content", FieldLines.of(json, room));
                case ToolContent.Terminal _, ToolContent.Subagent _ -> {}
            }
        }
        commands.forEach(command -> add(command, ToolTitles.command(call)));
        String shown = text.toString();
        section(
                "Output",
                call.kind().equals(ToolKind.EXECUTE)
                        ? wrapped(CommandOutput.of(shown, Integer.MAX_VALUE))
                        : plain(shown));
        String result = call.output().string();
        if (result == null) {
            section("Result", FieldLines.of(call.output(), room));
        } else if (!result.strip().equals(shown.strip())) {
            section("Result", plain(result));
        }
    }

    private void add(TerminalRun command, String alreadyShown) {
        String line = command.terminal().command();
        if (line != null && !line.strip().equals(alreadyShown)) {
            section("Command", FieldLines.of(Json.of(line), room));
        }
        section(
                command.terminal().truncated() ? "Terminal (the start was not kept)" : "Terminal",
                wrapped(command.output()));
    }

    private Line location(Entry.ToolCall.Location place) {
        return VerbatimText.line(
                ShortPaths.in(place.path(), workspace) + (place.line() == null ? "" : ":" + place.line()), Style.PLAIN);
    }

    private List<Line> plain(String text) {
        return Line.all(Escapes.strip(text).stripTrailing(), Style.PLAIN).stream()
                .flatMap(line -> line.wrap(room).stream())
                .toList();
    }

    private List<Line> wrapped(CommandOutput output) {
        return output.lines().stream().flatMap(line -> line.wrap(room).stream()).toList();
    }

    private void section(String label, List<Line> body) {
        if (!body.isEmpty()) {
            rows.add(Line.of("  " + label, Style.STRONG).cut(width));
            body.forEach(line -> rows.add(INDENT.plus(line)));
        }
    }
}
