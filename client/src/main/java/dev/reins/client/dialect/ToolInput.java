package dev.reins.client.dialect;

import static dev.reins.client.conventions.ToolPaths.itemsOf;

import dev.reins.client.json.Json;
import dev.reins.client.model.Entry;
import dev.reins.client.model.ToolKind;
import dev.reins.client.process.CommandText;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the commands and addresses that a tool call names, wherever the tools of real agents put them. */
public final class ToolInput {
    private static final Set<String> COMMAND_KEYS = Set.of("command", "cmd", "args", "description");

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
}
