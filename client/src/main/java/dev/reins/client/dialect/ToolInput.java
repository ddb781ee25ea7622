package dev.reins.client.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import dev.reins.client.model.Entry;
import dev.reins.client.model.ToolContent;
import dev.reins.client.model.ToolKind;
import dev.reins.client.pattern.PatchPaths;
import dev.reins.client.process.CommandText;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the commands, files and addresses that a tool call names, wherever the tools of real agents put them. */
public final class ToolInput {
    private static final List<String> PATH_KEYS = List.of(
            "path",
            "file_path",
            "filePath",
            "filepath",
            "absolute_path",
            "dir_path",
            "directory",
            "paths",
            "file_paths",
            "files",
            "notebook_path",
            "old_path",
            "new_path",
            "move_path",
            "movePath");

    /** These hold objects with paths of their own. */
    private static final List<String> NESTING_KEYS = List.of("files", "changes", "edits", "operation", "arguments");

    private static final List<String> PATCH_KEYS = List.of("input", "patch", "patchText", "patch_text", "diff");
    private static final Set<String> COMMAND_KEYS = Set.of("command", "cmd", "args", "description");
    private static final int MAX_DEPTH = 3;
    private static final int MAX_SHORTENED_PATH = 1024;

    private ToolInput() {}

    /** The command lines, each of which a shell reads by itself. None if a list of them has an item that cannot be read. */
    public static List<String> commands(Entry.ToolCall call) {
        Json input = call.input();
        List<String> lines = new ArrayList<>();
        String single = commandOf(input);
        boolean bare = call.kind().equals(ToolKind.EXECUTE) && !input.isObject();
        for (Json item : itemsOf(bare ? input : input.get("commands"))) {
            String line = item.isObject()
                    ? (COMMAND_KEYS.containsAll(item.fields().keySet()) ? commandOf(item) : null)
                    : commandOf(Json.object("command", item));
            if (line == null) {
                return List.of();
            }
            lines.add(line);
        }
        if (single != null && !lines.contains(single)) {
            lines.addFirst(single);
        }
        return List.copyOf(lines);
    }

    private static @Nullable String commandOf(Json input) {
        List<String> words = new ArrayList<>();
        for (Json word : itemsOf(input.get("command").hasValue() ? input.get("command") : input.get("cmd"))) {
            if (word.isString()) {
                words.add(word.string(""));
            }
        }
        if (words.isEmpty()) {
            return null;
        }
        words.addAll(FieldReader.SILENT.texts(input, "args"));
        return words.size() == 1 ? words.getFirst() : CommandText.command(words);
    }

    /** The files, as the agent spelled them. */
    public static List<String> paths(Entry.ToolCall call) {
        Set<String> paths = new LinkedHashSet<>();
        call.locations().forEach(location -> paths.add(location.path()));
        for (ToolContent content : call.content()) {
            if (content instanceof ToolContent.Diff diff) {
                for (ToolContent.Change change : diff.changes()) {
                    paths.add(change.path());
                    paths.add(requireNonNullElse(change.oldPath(), ""));
                }
            }
        }
        Json input = call.input();
        if (call.kind().equals(ToolKind.READ) && !input.isObject()) {
            input = Json.object("files", input);
        }
        addNamed(input, paths, 0);
        if (call.kind().equals(ToolKind.MOVE)) {
            paths.add(input.get("source").string(""));
            paths.add(input.get("destination").string(""));
        }
        // A diff may leave out the folder, or the first slash, of a file that the call names in full.
        Set<String> tails = new LinkedHashSet<>();
        List<String> patched = new ArrayList<>();
        texts(input).forEach(text -> patched.addAll(PatchPaths.ofUnifiedDiff(text)));
        for (String path : patched.isEmpty() ? Set.<String>of() : paths) {
            for (int slash = path.indexOf('/');
                    slash >= 0 && path.length() <= MAX_SHORTENED_PATH;
                    slash = path.indexOf('/', slash + 1)) {
                tails.add(path.substring(slash + 1));
            }
        }
        patched.stream().filter(path -> !tails.contains(path)).forEach(paths::add);
        texts(input).forEach(text -> paths.addAll(PatchPaths.ofApplyPatch(text)));
        paths.remove("");
        return List.copyOf(paths);
    }

    private static void addNamed(Json input, Set<String> paths, int depth) {
        // Where a patch lists its files, its "filepath" is only their names joined by commas.
        List<Json> files = input.get("files").items();
        boolean listed = files.stream().anyMatch(file -> file.get("filePath").isString());
        for (String key : PATH_KEYS) {
            if (!listed || !key.equals("filepath")) {
                itemsOf(input.get(key)).forEach(path -> paths.add(path.string("")));
            }
        }
        if (depth == MAX_DEPTH) {
            return;
        }
        for (String key : NESTING_KEYS) {
            itemsOf(input.get(key)).forEach(item -> addNamed(item, paths, depth + 1));
        }
        input.get("changes").fields().forEach((path, change) -> {
            if (change.isObject()) {
                paths.add(path);
                addNamed(change, paths, depth + 1);
                addNamed(change.get("update"), paths, depth + 1);
            }
        });
    }

    /** Whether there is a patch among a tool's arguments. */
    public static boolean holdsPatch(Json input) {
        return texts(input).stream()
                .anyMatch(text -> !PatchPaths.ofApplyPatch(text).isEmpty()
                        || !PatchPaths.ofUnifiedDiff(text).isEmpty());
    }

    /** The arguments that may be patches. */
    private static List<String> texts(Json input) {
        List<String> texts = new ArrayList<>(List.of(input.string("")));
        for (String key : PATCH_KEYS) {
            texts.add(input.get(key).string(""));
            texts.add(input.at("arguments", key).string(""));
        }
        texts.removeIf(String::isEmpty);
        return texts;
    }

    public static List<String> urls(Json input) {
        List<Json> urls = new ArrayList<>(itemsOf(input.get("url")));
        urls.addAll(itemsOf(input.get("urls")));
        input.get("requests").items().forEach(request -> urls.add(request.get("url")));
        return urls.stream().map(url -> url.string("")).toList();
    }

    /** {@code mcp__server__tool}, if a request says that it is for an MCP tool and names that only in its arguments. */
    public static @Nullable String mcpTool(Json params, Json input) {
        String server = input.get("server").string();
        String tool = input.get("tool").string();
        boolean marked = params.at("_meta", "is_mcp_tool_approval").isTrue();
        return marked && server != null && tool != null ? "mcp__" + server + "__" + tool : null;
    }

    private static List<Json> itemsOf(Json value) {
        return value.isArray() ? value.items() : value.hasValue() ? List.of(value) : List.of();
    }
}
