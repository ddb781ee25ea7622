package dev.reins.present.wording;

import dev.reins.client.json.Json;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Question;
import dev.reins.client.model.ToolContent;
import dev.reins.client.model.ToolKind;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parts of a request for permission. */
public final class PermissionText {
    private static final String UNKNOWN = "effect unknown";

    private PermissionText() {}

    /** What follows "The agent asks". */
    public static String action(Question.Permission request) {
        return switch (request.kind().value()) {
            case "execute" -> "to run a command";
            case "edit" -> "to edit";
            case "delete" -> "to delete";
            case "move" -> "to move";
            case "read" -> "to read";
            case "search" -> "to search";
            case "fetch" -> request.isAboutHost() ? "to leave the sandbox" : "to fetch";
            case "switch_mode" -> plan(request) != null ? "you to approve its plan" : "to change mode";
            default -> "for permission";
        };
    }

    /** The Markdown of the plan that a request to change mode wants approved; null for any other request. */
    public static @Nullable String plan(Question.Permission request) {
        Entry.ToolCall call = request.toolCall();
        String plan = call == null || !request.kind().equals(ToolKind.SWITCH_MODE)
                ? ""
                : call.input().get("plan").string("");
        return plan.isBlank() ? null : plan;
    }

    /** What is asked, in one line: the command if there is one, and else the title. */
    public static String summary(Question question, Path workspace) {
        String what = question instanceof Question.Permission request && request.command() != null
                ? "Run: " + request.command()
                : ShortPaths.in(question.title(), workspace);
        return what.strip();
    }

    /** The agent names its options as it likes, so each says what its kind does, unless its name is just that. */
    public static String effect(Question.Permission request, Question.Option option) {
        if (request.isAboutHost()) {
            return "";
        }
        String effect = switch (option.kind()) {
            case Question.Option.ALLOW_ONCE -> "allows once";
            case Question.Option.ALLOW_ALWAYS -> "allows always";
            case Question.Option.REJECT_ONCE -> "rejects";
            case Question.Option.REJECT_ALWAYS -> "rejects always";
            default -> UNKNOWN;
        };
        boolean named = option.name().equalsIgnoreCase(option.kind().replace('_', ' '));
        return named && !effect.equals(UNKNOWN) ? "" : effect;
    }

    /** By its spelling alone, since a dialog does not wait for the disk. */
    public static boolean isOutside(String path, Path workspace) {
        try {
            return path.startsWith("~") || !workspace.resolve(path).normalize().startsWith(workspace.normalize());
        } catch (InvalidPathException e) {
            return true;
        }
    }

    /** Whether a title says no more than the diff below it. */
    public static boolean onlyNamesTheEdit(String title, List<ToolContent> content, Path workspace) {
        return content.stream()
                .flatMap(piece -> piece instanceof ToolContent.Diff diff ? diff.changes().stream() : Stream.empty())
                .map(change -> Pattern.quote(ShortPaths.in(change.path(), workspace)))
                .anyMatch(path -> ShortPaths.in(title, workspace)
                        .matches("(Edit|Editing|Write|Writing to) (files?|" + path + ")|" + path));
    }

    /** A tool's input without what only repeats the command, a path or the workspace. */
    public static Json extraInput(Json input, Question.Permission request, Path workspace) {
        Map<String, Json> rest = new LinkedHashMap<>(input.fields());
        rest.entrySet().removeIf(field -> {
            String text = field.getValue().string();
            boolean repeats = switch (field.getKey()) {
                case "command", "cmd" -> text != null && text.equals(request.command());
                case "cwd", "workdir" -> workspace.toString().equals(text);
                default ->
                    request.paths().size() == 1 && request.paths().getFirst().equals(text);
            };
            return repeats || !field.getValue().hasValue();
        });
        return input.isObject() ? Json.of(rest) : input;
    }
}
