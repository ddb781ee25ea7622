package dev.reins.automation.extensions;

import static java.util.Objects.requireNonNull;

import dev.reins.client.ClientMethod;
import dev.reins.client.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects descriptions and handlers, in any order. A leading underscore makes no difference to which belong together. */
public final class ExtensionsBuilder {
    private final Map<String, MethodDescription> descriptions = new LinkedHashMap<>();
    private final Map<String, ClientMethod> handlers = new LinkedHashMap<>();
    private boolean mcp = true;

    ExtensionsBuilder() {}

    /**
     * Reads descriptions from a file: as JSON if its name ends in {@code .json}, and otherwise as YAML.
     *
     * @throws IllegalArgumentException with the file and the line, if it is malformed or repeats a method
     * @throws IllegalStateException for YAML, unless {@code org.snakeyaml:snakeyaml-engine} is a dependency
     * @throws UncheckedIOException if it cannot be read
     */
    public ExtensionsBuilder load(Path file) {
        try (InputStream content = Files.newInputStream(file)) {
            return load(file.toString(), content);
        } catch (IOException e) {
            throw unreadable(file.toString(), e);
        }
    }

    /** As {@link #load(Path)}, for a file of this name from elsewhere, such as a resource. The stream stays open. */
    public ExtensionsBuilder load(String fileName, InputStream content) {
        requireNonNull(content, () -> "There is nothing to read for " + fileName);
        try {
            return add(DescriptionFile.read(fileName, content));
        } catch (IOException e) {
            throw unreadable(fileName, e);
        }
    }

    private static UncheckedIOException unreadable(String file, IOException cause) {
        String reason = cause instanceof NoSuchFileException ? "there is no such file" : cause.toString();
        return new UncheckedIOException("Cannot read " + file + ": " + reason, cause);
    }

    /**
     * Describes a method in code.
     *
     * @param description what it does and when to call it, in words for a model
     * @param params as in a file: for each name a type such as {@code "string"} or {@code "integer[]"}, or a JSON Schema
     *     with a {@code type}, to which {@code "required": true} may be added
     * @throws IllegalArgumentException if the name is reserved or described already, or a type is unknown
     */
    public ExtensionsBuilder describe(String name, String description, Json params) {
        Json entry = Json.object("name", name, "description", description, "params", params);
        return add(List.of(MethodDescription.read(DescriptionNode.inCode(entry))));
    }

    private ExtensionsBuilder add(List<MethodDescription> found) {
        Map<String, MethodDescription> added = new LinkedHashMap<>();
        for (MethodDescription next : found) {
            MethodDescription first = descriptions.getOrDefault(next.acpName(), added.get(next.acpName()));
            if (first != null) {
                String place = first.source().place();
                throw next.source().problem("The method " + next.name() + " is described already, in " + place);
            }
            added.put(next.acpName(), next);
        }
        descriptions.putAll(added);
        return this;
    }

    /**
     * Gives a described method its handler. A call that lacks a required parameter, or has one of another type or outside
     * its {@code enum}, is refused before it gets there.
     *
     * @throws IllegalArgumentException if the name is reserved or has a handler already
     */
    public ExtensionsBuilder handle(String name, ClientMethod.Handler handler) {
        ClientMethod method = new ClientMethod(name, Json.object(), handler);
        if (handlers.putIfAbsent(method.acpName(), method) != null) {
            throw new IllegalArgumentException("The method " + name + " has a handler already");
        }
        return this;
    }

    /** Whether to offer the methods as MCP tools too, as is the default. Without that, no port is opened. */
    public ExtensionsBuilder serveMcp(boolean tools) {
        mcp = tools;
        return this;
    }

    /**
     * The methods, for {@code AcpClientBuilder.extension}.
     *
     * @throws IllegalStateException naming each description without a handler and each handler without a description, or
     *     two methods that would be the same MCP tool
     */
    public Extensions build() {
        List<String> problems = new ArrayList<>();
        List<ClientMethod> methods = new ArrayList<>();
        Map<String, ExtensionTool> tools = new LinkedHashMap<>();
        for (MethodDescription description : descriptions.values()) {
            String name = description.name();
            ClientMethod handled = handlers.get(description.acpName());
            if (handled == null) {
                problems.add("The method " + name + ", described in "
                        + description.source().place() + ", has no handler: call handle(\"" + name + "\", ...).");
                continue;
            }
            ClientMethod method = description.servedBy(handled.handler());
            methods.add(method);
            ExtensionTool tool = new ExtensionTool(description, method.handler());
            ExtensionTool rival = mcp ? tools.put(tool.name(), tool) : null;
            if (rival != null) {
                problems.add("The methods " + rival.description().name() + " and " + name
                        + " would both be the MCP tool " + tool.name() + ": rename one.");
            }
        }
        for (ClientMethod handled : handlers.values()) {
            if (!descriptions.containsKey(handled.acpName())) {
                problems.add("The method " + handled.name()
                        + " has a handler and no description: describe it, or load a file that does.");
            }
        }
        if (!problems.isEmpty()) {
            throw new IllegalStateException(String.join("\n", problems));
        }
        return new Extensions(methods, List.copyOf(tools.values()));
    }
}
