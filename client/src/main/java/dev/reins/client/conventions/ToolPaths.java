package dev.reins.client.conventions;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import dev.reins.client.model.Entry;
import dev.reins.client.model.ToolContent;
import dev.reins.client.model.ToolKind;
import dev.reins.client.pattern.PatchPaths;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds the files that a tool call names, wherever the tools of real agents put them. */
public final class ToolPaths {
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
    private static final int MAX_DEPTH = 3;
    private static final int MAX_SHORTENED_PATH = 1024;

    private ToolPaths() {}

    /** The files, as the agent spelled them. */
    public static List<String> of(Entry.ToolCall call) {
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
        return withInput(paths, call.kind(), call.input());
    }

    /** Those that one message about a call names, in the form of either version. */
    public static List<String> ofUpdate(Json update) {
        Set<String> paths = new LinkedHashSet<>();
        List<Json> holders = new ArrayList<>(update.get("locations").items());
        for (Json content : itemsOf(update.get("content"))) {
            holders.add(content);
            holders.addAll(content.get("changes").items());
        }
        for (Json holder : holders) {
            paths.add(holder.get("path").string(""));
            paths.add(holder.get("oldPath").string(""));
        }
        return withInput(paths, new ToolKind(update.get("kind").string("")), update.get("rawInput"));
    }

    private static List<String> withInput(Set<String> paths, ToolKind kind, Json raw) {
        Json input = kind.equals(ToolKind.READ) && !raw.isObject() ? Json.object("files", raw) : raw;
        addNamed(input, paths, 0);
        if (kind.equals(ToolKind.MOVE)) {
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

    /**
     * An edit's title without the excerpt that some agents add, as in {@code .env: KEY=old => KEY=new}. A title is repeated in
     * notices, trails and exports, where the content of a file must not be.
     */
    public static String titleWithoutExcerpt(String title) {
        int colon = title.indexOf(": ");
        return colon > 0 && title.indexOf(" => ", colon) > 0 ? title.substring(0, colon) : title;
    }

    /** The same, if what is left names one of the edit's files. A long path has three dots in place of its middle. */
    public static String titleWithoutExcerpt(String title, List<String> paths) {
        String file = titleWithoutExcerpt(title);
        return file.contains("...") || paths.stream().anyMatch(path -> path.endsWith(file)) ? file : title;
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

    /** Tools give one value where they could give a list. */
    public static List<Json> itemsOf(Json value) {
        return value.isArray() ? value.items() : value.hasValue() ? List.of(value) : List.of();
    }
}
