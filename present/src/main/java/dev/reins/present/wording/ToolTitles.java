package dev.reins.present.wording;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import dev.reins.client.model.Entry;
import dev.reins.client.model.ToolKind;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What a tool call is called. Agents give anything from a sentence to a bare path, a tool's name or nothing. */
public final class ToolTitles {
    private ToolTitles() {}

    public static String of(Entry.ToolCall call, Path workspace) {
        String title = Escapes.strip(call.title()).strip();
        String command = command(call);
        String path = path(call);
        String verb = verb(call);
        boolean placeholder = title.matches("[A-Za-z_]*");
        if (call.kind().equals(ToolKind.EXECUTE) && !command.isEmpty()) {
            title = placeholder || title.equals(command) ? "$ " + command : title;
        } else if (!path.isEmpty() && isOnly(path, title) && !verb.isEmpty()) {
            title = verb + " " + path;
        } else if (placeholder) {
            String unnamed = verb.isEmpty() ? requireNonNullElse(call.name(), "Tool") : verb;
            String name = title.isEmpty() ? unnamed : title;
            String subject = field(call.input(), "pattern", "query", "url");
            title = capitalised(name) + " " + (subject.isEmpty() ? path : subject);
        }
        return firstLine(ShortPaths.in(title, workspace));
    }

    /** The command that a call runs, or nothing. */
    public static String command(Entry.ToolCall call) {
        List<Json> argv = call.input().get("command").items();
        List<String> words = argv.stream().map(word -> word.string("")).toList();
        return (words.isEmpty() ? field(call.input(), "command", "cmd") : String.join(" ", words)).strip();
    }

    public static String firstLine(String text) {
        String clean = Escapes.strip(text).strip();
        int end = clean.indexOf('\n');
        return (end < 0 ? clean : clean.substring(0, end) + " …").replace('\t', ' ');
    }

    /** Whether a title is just the end of a path. */
    private static boolean isOnly(String path, String title) {
        return !title.isEmpty() && (path.equals(title) || path.endsWith("/" + title));
    }

    private static String path(Entry.ToolCall call) {
        String named = field(call.input(), "file_path", "filePath", "path");
        return call.locations().size() == 1 ? call.locations().getFirst().path() : named;
    }

    private static String verb(Entry.ToolCall call) {
        String kind = call.kind().value();
        return switch (kind) {
            case "read", "edit", "delete", "move", "search", "fetch", "think" -> capitalised(kind);
            case "execute" -> "Run";
            default -> "";
        };
    }

    private static String capitalised(String word) {
        return word.isEmpty() || word.contains("_") ? word : Character.toUpperCase(word.charAt(0)) + word.substring(1);
    }

    /** The first of these fields that holds text. */
    static String field(Json holder, String... keys) {
        Stream<String> texts = Stream.of(keys).map(key -> holder.get(key).string(""));
        return texts.filter(text -> !text.isEmpty()).findFirst().orElse("");
    }

    /** Some agents put a result in a code fence, for clients that show it as Markdown. */
    public static String unfenced(String text) {
        String bare = text.strip();
        int first = bare.indexOf('\n');
        int last = bare.lastIndexOf('\n');
        boolean fenced =
                first > 0 && bare.startsWith("```") && bare.substring(last + 1).matches("`{3,}");
        return fenced ? bare.substring(first + 1, last + 1) : text;
    }
}
