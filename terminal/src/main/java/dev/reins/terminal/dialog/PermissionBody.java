package dev.reins.terminal.dialog;

import static java.util.Objects.requireNonNull;

import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Question;
import dev.reins.client.model.ToolContent;
import dev.reins.present.wording.HiddenText;
import dev.reins.present.wording.PermissionText;
import dev.reins.present.wording.ShortPaths;
import dev.reins.terminal.markdown.MarkdownStream;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.tools.DiffLines;
import dev.reins.terminal.tools.FieldLines;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lays out a request for permission, with what would be done first and the agent's explanations last. */
final class PermissionBody {
    private final Question.Permission request;
    private final Path workspace;
    private final int width;
    private final List<Line> rows = new ArrayList<>();

    /** Agents repeat the command and its description in several places. */
    private final Set<String> shownTexts = new HashSet<>();

    PermissionBody(Question.Permission request, Path workspace, int width) {
        this.request = request;
        this.workspace = workspace;
        this.width = width;
    }

    List<Line> lines() {
        Entry.ToolCall call = request.toolCall();
        List<ToolContent> content = call == null ? List.of() : call.content();
        Json input = call == null ? Json.ABSENT : call.input();
        String description = input.get("description").string();
        shownTexts.addAll(request.paths());
        String plan = PermissionText.plan(request);
        if (plan != null) {
            rows.addAll(MarkdownStream.render(HiddenText.characters(plan), width));
            // The titles only ask for approval once more.
            shownTexts.addAll(List.of(
                    plan.strip(),
                    request.title().strip(),
                    requireNonNull(call).title().strip()));
            input = input.with("plan", Json.ABSENT).with("planFilePath", Json.ABSENT);
        }
        if (request.command() != null) {
            command(request.command());
            shownTexts.add(request.command() + " (" + description + ")");
        }
        if (!PermissionText.onlyNamesTheEdit(request.title(), content, workspace)) {
            addText(request.title(), Style.PLAIN);
        }
        if (call != null
                && request.command() == null
                && !PermissionText.onlyNamesTheEdit(call.title(), content, workspace)) {
            addText(call.title(), Style.PLAIN);
        }
        addText(request.reason(), Style.WARNING);
        Set<String> changed = new HashSet<>();
        List<Line> diffs = new ArrayList<>();
        for (ToolContent piece : content) {
            if (piece instanceof ToolContent.Diff diff) {
                diffs.addAll(DiffLines.of(VisibleText.diff(diff), false, workspace, width));
                diff.changes().forEach(change -> changed.add(change.path()));
            }
        }
        request.paths().forEach(path -> path(path, changed.contains(path)));
        rows.addAll(diffs);
        Json cwd = request.json().at("subject", "cwd");
        fields(cwd.hasValue() ? Json.object("cwd", cwd) : Json.ABSENT);
        if (diffs.isEmpty() || request.command() != null) {
            fields(description == null ? input : input.with("description", Json.ABSENT));
            addText(description, Style.MUTED);
        }
        addText(request.description(), Style.MUTED);
        for (ToolContent piece : content) {
            if (piece instanceof ToolContent.Output(Content.Text(String text))) {
                addText(text, Style.PLAIN);
            }
        }
        return rows;
    }

    private void command(String command) {
        shownTexts.add(command.strip());
        Line lead = Line.of("$ ", Style.MUTED);
        for (Line line : VisibleText.lines(command, Style.ACCENT)) {
            rows.addAll(line.wrap(width, lead, Line.of("    ")));
            lead = Line.of("  ");
        }
    }

    private void addText(@Nullable String text, Style style) {
        if (text != null && shownTexts.add(text.strip())) {
            rows.addAll(VisibleText.lines(text, style));
        }
    }

    private void path(String path, boolean inDiff) {
        boolean outside = PermissionText.isOutside(path, workspace);
        if (outside || !inDiff) {
            rows.add(Line.of("Path: ", Style.MUTED)
                    .plus(VisibleText.text(outside ? path : ShortPaths.in(path, workspace)))
                    .plus(outside ? " (outside the workspace)" : "", Style.WARNING));
        }
    }

    private void fields(Json input) {
        rows.addAll(FieldLines.of(VisibleText.json(PermissionText.extraInput(input, request, workspace)), width));
    }
}
