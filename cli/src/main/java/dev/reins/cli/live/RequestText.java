package dev.reins.cli.live;

import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Question;
import dev.reins.client.model.ToolContent;
import dev.reins.present.diff.Diffs;
import dev.reins.present.diff.EditLocator;
import dev.reins.present.wording.HiddenText;
import dev.reins.present.wording.PermissionText;
import dev.reins.present.wording.ShortPaths;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.store.history.AgentIdentity;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Writes out a question in plain lines, with all that an answer would agree to. */
final class RequestText {
    private RequestText() {}

    static String of(Question question, SessionStatus status) {
        String agent = AgentIdentity.withoutScope(status.agentName());
        List<String> lines = new ArrayList<>();
        switch (question) {
            case Question.Permission request -> {
                lines.add(agent + " asks " + PermissionText.action(request) + ": "
                        + ShortPaths.in(request.title(), status.cwd()));
                details(request, status.cwd(), lines);
            }
            case Question.Form form -> {
                lines.add(agent + " asks: " + form.title());
                form.fields().forEach(field -> lines.add(field.title()));
            }
            case Question.Url address ->
                lines.addAll(List.of(agent + " asks you to open a page: " + address.title(), address.url()));
        }
        String rest = String.join("\n", lines.subList(1, lines.size()));
        return HiddenText.counted(lines.getFirst() + "\n" + rest.indent(2));
    }

    private static void details(Question.Permission request, Path workspace, List<String> lines) {
        Stream.of(request.description(), request.reason())
                .filter(Objects::nonNull)
                .forEach(lines::add);
        if (request.command() != null) {
            lines.add("$ " + request.command());
        }
        for (String path : request.paths()) {
            lines.add(ShortPaths.in(path, workspace)
                    + (PermissionText.isOutside(path, workspace) ? " (outside the workspace)" : ""));
        }
        Entry.ToolCall call = request.toolCall();
        boolean shown = false;
        for (ToolContent piece : call == null ? List.<ToolContent>of() : call.content()) {
            if (piece instanceof ToolContent.Diff diff) {
                lines.add(ShortPaths.in(Diffs.unified(diff, EditLocator.onDisk(workspace, false)), workspace)
                        .stripTrailing());
                shown = true;
            } else if (piece instanceof ToolContent.Output(Content.Text(String text))) {
                lines.add(text);
            }
        }
        Json input = call == null || shown ? Json.ABSENT : PermissionText.extraInput(call.input(), request, workspace);
        if (input.hasValue() && !input.equals(Json.object())) {
            lines.add("Input: " + input);
        }
    }
}
