package dev.reins.server.view;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Status;
import dev.reins.client.model.ToolContent;
import dev.reins.client.model.ToolKind;
import dev.reins.present.wording.Results;
import dev.reins.present.wording.ShortPaths;
import dev.reins.present.wording.Titles;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** A tool call or a command as a row: closed, with a glimpse of what it did, or opened, with all that is known. */
record ToolView(Path workspace, boolean opened) {
    private static final int MAX_FIELD_CHARS = 20_000;
    private static final int MAX_FILES = 50;

    /** The terminals are those that the call shows. */
    Json of(Entry.ToolCall call, List<Entry.Terminal> terminals) {
        String failure = terminals.stream()
                .map(ToolView::failure)
                .collect(Collectors.joining(" "))
                .strip();
        boolean failed = call.status().equals(Status.FAILED) || !failure.isEmpty();
        boolean runs = call.kind().equals(ToolKind.EXECUTE);
        List<Json> files = DiffView.of(call.content(), workspace, opened ? DiffView.MAX_LINES : 14, text -> text);
        String title = Titles.of(call, workspace);
        if (files.size() == 1 && title.matches("Edit(ing)? files?")) {
            title = "Edit " + files.getFirst().get("path").string("");
        }
        String command = Titles.command(call);
        String printed = terminals.stream().map(Entry.Terminal::output).collect(Collectors.joining("\n"));
        boolean begun = !call.status().equals(Status.PENDING);
        boolean showsOutput = opened
                || failed
                || (runs && begun)
                || (!terminals.isEmpty() && !call.kind().equals(ToolKind.READ));
        return Json.object(
                "kind",
                "tool",
                "tool",
                call.kind().value(),
                "title",
                Texts.line(title, 300),
                "command",
                runs
                                && (opened || !title.contains(Titles.firstLine(ShortPaths.in(command, workspace))))
                                && !title.equals("$ " + command)
                        ? Texts.cut(command, opened ? MAX_FIELD_CHARS : 300)
                        : "",
                "status",
                failed ? "failed" : call.status().value(),
                "note",
                failure,
                "cancellable",
                call.cancellable() || terminals.stream().anyMatch(Entry.Terminal::cancellable),
                "files",
                files.subList(0, Math.min(files.size(), opened ? MAX_FILES : 4)),
                "moreFiles",
                Math.max(0, files.size() - (opened ? MAX_FILES : 4)),
                "output",
                showsOutput ? output(printed.isBlank() ? Results.of(call, () -> text(call)) : printed) : null,
                "media",
                Media.listed(Media.of(call), opened),
                "input",
                opened ? Texts.fields(input(call, runs), text -> Texts.cut(text, MAX_FIELD_CHARS)) : null);
    }

    /** A command that belongs to no call. */
    Json of(Entry.Terminal terminal) {
        String command = requireNonNullElse(terminal.command(), "");
        String failure = failure(terminal);
        return Json.object(
                "kind",
                "tool",
                "tool",
                "execute",
                "title",
                command.isEmpty() ? "Terminal" : "$ " + Texts.line(command, 300),
                "command",
                opened && !Texts.line(command, 300).equals(command) ? Texts.cut(command, MAX_FIELD_CHARS) : "",
                "status",
                terminal.exit() == null ? "in_progress" : failure.isEmpty() ? "completed" : "failed",
                "note",
                failure,
                "cancellable",
                terminal.cancellable(),
                "files",
                List.of(),
                "media",
                List.of(),
                "output",
                output(terminal.output()));
    }

    private static Json input(Entry.ToolCall call, boolean runs) {
        return runs && call.input().isObject() ? call.input().with("command", null) : call.input();
    }

    private Json output(String text) {
        return Output.of(text, opened ? 1000 : 6);
    }

    private static String text(Entry.ToolCall call) {
        StringBuilder text = new StringBuilder();
        for (ToolContent content : call.content()) {
            switch (content) {
                case ToolContent.Output(Content.Text(String words)) -> text.append(Titles.unfenced(words));
                case ToolContent.Output(Content.TextResource file) -> text.append(file.text());
                case ToolContent.Unknown(Json json) -> text.append(json).append('\n');
                default -> {}
            }
        }
        return text.toString();
    }

    private static String failure(Entry.Terminal terminal) {
        return Texts.line(Results.failure(terminal), 30);
    }
}
