package dev.reins.client.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.conventions.OutputAddress;
import dev.reins.client.failure.NotSupportedException;
import dev.reins.client.json.Json;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Capability;
import dev.reins.client.model.Content;
import dev.reins.client.model.Content.Link;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.ToolContent;
import dev.reins.client.model.ToolContent.Change;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads and writes content blocks and tool content, which are the same in both versions but for diffs. */
public final class Contents {
    private Contents() {}

    public static @Nullable Content read(FieldReader reader, Json json) {
        if (json.isString()) {
            reader.reportFault("content is a bare string");
            return new Content.Text(json.string(""));
        }
        if (!json.isObject()) {
            return null;
        }
        String type = reader.text(json, "type");
        if (type == null) {
            reader.reportFault("content has no type");
        }
        Content known = switch (requireNonNullElse(type, "text")) {
            case "text" ->
                json.get("text").isString() ? new Content.Text(json.get("text").string("")) : null;
            case "image", "audio" -> media(reader, json);
            case "resource_link" -> link(reader, json);
            case "resource" -> resource(reader, json.get("resource"));
            default -> null;
        };
        return known != null ? known : new Content.Unknown(json);
    }

    private static @Nullable Content media(FieldReader reader, Json json) {
        String data = reader.text(json, "data");
        if (data == null) {
            return null;
        }
        String type = reader.text(json, "mimeType", "application/octet-stream");
        String uri = reader.text(json, "uri");
        boolean image = json.get("type").string("").equals("image");
        return image ? new Content.Image(data, type, uri) : new Content.Audio(data, type, uri);
    }

    private static @Nullable Content link(FieldReader reader, Json json) {
        String uri = reader.text(json, "uri");
        return uri == null ? null : new Link(uri, reader.text(json, "name", uri), reader.text(json, "mimeType"));
    }

    private static @Nullable Content resource(FieldReader reader, Json json) {
        String uri = reader.text(json, "uri", "");
        String type = reader.text(json, "mimeType");
        String text = reader.text(json, "text");
        if (text != null) {
            return new Content.TextResource(uri, text, type);
        }
        String blob = reader.text(json, "blob");
        return blob == null ? null : new Content.BinaryResource(uri, blob, type);
    }

    public static @Nullable ToolContent readToolContent(FieldReader reader, Json json) {
        if (!json.isObject()) {
            return null;
        }
        ToolContent known = switch (reader.text(json, "type", "")) {
            case "content" -> output(read(reader, json.get("content")));
            case "text" -> {
                reader.reportFault("a tool's text is not wrapped in content");
                yield output(read(reader, json));
            }
            case "diff" -> diff(reader, json);
            case "terminal" -> {
                String id = reader.id(json, "terminalId");
                yield id == null ? null : new ToolContent.Terminal(terminalEntryId(id));
            }
            case "session" -> {
                String id = reader.id(json, "sessionId");
                yield id == null ? null : new ToolContent.Subagent(id);
            }
            default -> null;
        };
        return known != null ? known : new ToolContent.Unknown(json);
    }

    public static String terminalEntryId(String terminalId) {
        return "terminal:" + terminalId;
    }

    private static @Nullable ToolContent output(@Nullable Content content) {
        return content == null ? null : new ToolContent.Output(content);
    }

    private static @Nullable ToolContent diff(FieldReader reader, Json json) {
        if (json.get("changes").isArray()) {
            Json patch = json.get("patch");
            boolean git = reader.text(patch, "format", "").equals("git_patch");
            return new ToolContent.Diff(
                    reader.list(json, "changes", Contents::change), git ? reader.text(patch, "text") : null);
        }
        String path = reader.text(json, "path");
        if (path == null) {
            return null;
        }
        String before = reader.text(json, "oldText");
        // Agents give a new file's old text as null or as "".
        String operation = before == null || before.isEmpty() ? "add" : "modify";
        var change = new Change(operation, path, null, before, reader.text(json, "newText"));
        return new ToolContent.Diff(List.of(change), null);
    }

    private static @Nullable Change change(FieldReader reader, Json json) {
        String path = reader.text(json, "path");
        if (path == null) {
            return null;
        }
        return new Change(reader.text(json, "operation", "modify"), path, reader.text(json, "oldPath"), null, null);
    }

    /**
     * The blocks of a prompt, with a link in place of each attachment that the agent cannot take.
     *
     * @throws NotSupportedException if such an attachment has no address to link to
     */
    public static Json write(Prompt prompt, AgentInfo agent) {
        List<Json> blocks = new ArrayList<>();
        for (Content content : prompt.content()) {
            // Nearly every prompt is text alone, and linking a pattern switch is slow enough to show at start-up.
            blocks.add(content instanceof Content.Text text ? text(text.text()) : write(content, agent));
        }
        return Json.of(blocks);
    }

    private static Json write(Content content, AgentInfo agent) {
        boolean sees = agent.supports(Capability.IMAGE);
        boolean hears = agent.supports(Capability.AUDIO);
        boolean embeds = agent.supports(Capability.EMBEDDED_CONTEXT);
        return switch (content) {
            case Content.Text text -> text(text.text());
            case Content.Image(var data, var type, var uri) ->
                sees ? Json.object("type", "image", "data", data, "mimeType", type, "uri", uri) : linkTo(uri, type);
            case Content.Audio(var data, var type, var uri) ->
                hears ? Json.object("type", "audio", "data", data, "mimeType", type) : linkTo(uri, type);
            case Content.TextResource output
            when !embeds && OutputAddress.isOne(output.uri()) -> text("\n\n" + output.text());
            case Content.TextResource(var uri, var text, var type) ->
                embeds ? embedded(Json.object("uri", uri, "text", text, "mimeType", type)) : linkTo(uri, type);
            case Content.BinaryResource(var uri, var data, var type) ->
                embeds ? embedded(Json.object("uri", uri, "blob", data, "mimeType", type)) : linkTo(uri, type);
            case Link(var uri, var name, var type) -> linkTo(uri, name, type);
            case Content.Unknown(var json) -> json;
        };
    }

    static Json text(String text) {
        return Json.object("type", "text", "text", text);
    }

    private static Json embedded(Json resource) {
        return Json.object("type", "resource", "resource", resource);
    }

    private static Json linkTo(@Nullable String uri, @Nullable String type) {
        if (uri == null) {
            throw new NotSupportedException(
                    "The agent does not take " + type + " in a prompt. Attach it as a file, which is sent as a link.");
        }
        String path = pathOf(uri);
        return linkTo(uri, path.substring(path.lastIndexOf('/') + 1), type);
    }

    private static String pathOf(String uri) {
        try {
            return requireNonNullElse(new URI(uri).getPath(), uri);
        } catch (URISyntaxException unescaped) {
            return uri;
        }
    }

    private static Json linkTo(String uri, String name, @Nullable String type) {
        return Json.object("type", "resource_link", "uri", uri, "name", name, "mimeType", type);
    }
}
