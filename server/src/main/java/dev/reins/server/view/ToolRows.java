package dev.reins.server.view;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Status;
import dev.reins.client.model.ToolContent;
import dev.reins.client.model.ToolKind;
import dev.reins.present.wording.ShortPaths;
import dev.reins.present.wording.ToolResults;
import dev.reins.present.wording.ToolTitles;
import dev.reins.server.view.ConversationRow.ToolRow;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Builds the row of a tool call or a command: closed, with a glimpse of what it did, or opened, with all that is known.
 */
record ToolRows(String id, Path workspace, boolean opened) {
    private static final int MAX_FIELD_CHARS = 20_000;
    private static final int MAX_FILES = 50;

    /** The terminals are those that the call shows. */
    ToolRow of(Entry.ToolCall call, List<Entry.Terminal> terminals) {
        List<String> failures = terminals.stream().map(ToolRows::failure).toList();
        String failure = String.join(" ", failures).strip();
        boolean failed = call.status().equals(Status.FAILED) || !failure.isEmpty();
        boolean runs = call.kind().equals(ToolKind.EXECUTE);
        List<DiffView.DiffFile> files =
                DiffView.of(call.content(), workspace, opened ? DiffView.MAX_LINES : 14, text -> text);
        String title = ToolTitles.of(call, workspace);
        if (files.size() == 1 && title.matches("Edit(ing)? files?")) {
            title = "Edit " + files.getFirst().path();
        }
        String command = ToolTitles.command(call);
        String printed = terminals.stream().map(Entry.Terminal::output).collect(Collectors.joining("\n"));
        boolean begun = !call.status().equals(Status.PENDING);
        boolean printing = !terminals.isEmpty() && !call.kind().equals(ToolKind.READ);
        boolean showsOutput = opened || failed || (runs && begun) || printing;
        boolean showsCommand = runs
                && (opened || !title.contains(ToolTitles.firstLine(ShortPaths.in(command, workspace))))
                && !title.equals("$ " + command);
        int listed = Math.min(files.size(), opened ? MAX_FILES : 4);
        return new ToolRow(
                id,
                opened,
                call.kind().value(),
                PageText.line(title, 300),
                showsCommand ? PageText.cut(command, opened ? MAX_FIELD_CHARS : 300) : "",
                failed ? "failed" : call.status().value(),
                failure,
                call.cancellable() || terminals.stream().anyMatch(Entry.Terminal::cancellable),
                files.subList(0, listed),
                files.size() - listed,
                showsOutput ? output(printed.isBlank() ? ToolResults.of(call, () -> text(call)) : printed) : null,
                EntryMedia.listed(EntryMedia.of(call), opened),
                opened ? PageText.fields(input(call, runs), text -> PageText.cut(text, MAX_FIELD_CHARS)) : List.of());
    }

    /** A command that belongs to no call. */
    ToolRow of(Entry.Terminal terminal) {
        String command = requireNonNullElse(terminal.command(), "");
        String failure = failure(terminal);
        return new ToolRow(
                id,
                opened,
                "execute",
                command.isEmpty() ? "Terminal" : "$ " + PageText.line(command, 300),
                opened && !PageText.line(command, 300).equals(command) ? PageText.cut(command, MAX_FIELD_CHARS) : "",
                terminal.exit() == null ? "in_progress" : failure.isEmpty() ? "completed" : "failed",
                failure,
                terminal.cancellable(),
                List.of(),
                0,
                output(terminal.output()),
                List.of(),
                List.of());
    }

    private static Json input(Entry.ToolCall call, boolean runs) {
        return runs && call.input().isObject() ? call.input().with("command", null) : call.input();
    }

    private AnsiOutput.@Nullable PrintedLines output(String text) {
        return AnsiOutput.of(text, opened ? 1000 : 6);
    }

    private static String text(Entry.ToolCall call) {
        StringBuilder text = new StringBuilder();
        for (ToolContent content : call.content()) {
            switch (content) {
                case ToolContent.Output(Content.Text(String words)) -> text.append(ToolTitles.unfenced(words));
                case ToolContent.Output(Content.TextResource file) -> text.append(file.text());
                case ToolContent.Unknown(Json json) -> text.append(json).append('\n');
                default -> {}
            }
        }
        return text.toString();
    }

    private static String failure(Entry.Terminal terminal) {
        return PageText.line(ToolResults.failure(terminal), 30);
    }
}
