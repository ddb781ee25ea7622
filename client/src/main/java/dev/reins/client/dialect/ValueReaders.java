package dev.reins.client.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import dev.reins.client.model.Choice;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.ContextUsage;
import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionSummary;
import dev.reins.client.model.SlashCommand;
import dev.reins.client.model.Status;
import dev.reins.client.model.TokenUsage;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Readers for the small values inside updates and replies. Each gives null for one that is unreadable. */
public final class ValueReaders {
    private ValueReaders() {}

    public static @Nullable ConfigOption option(FieldReader reader, Json json) {
        String id = reader.id(json, json.get("configId").hasValue() ? "configId" : "id");
        if (id == null) {
            return null;
        }
        String name = reader.text(json, "name", id);
        String description = reader.text(json, "description");
        String category = reader.text(json, "category");
        Json value = json.get("currentValue");
        String type = reader.text(json, "type", "select");
        if (type.equals("boolean") && value.isBoolean()) {
            return new ConfigOption.Toggle(id, name, description, category, value.isTrue());
        }
        if (!type.equals("select") || !json.get("options").isArray()) {
            return new ConfigOption.Unknown(id, name, category, json);
        }
        List<Choice> choices = new ArrayList<>();
        for (List<Choice> group : reader.list(json, "options", ValueReaders::choices)) {
            choices.addAll(group);
        }
        return new ConfigOption.Select(id, name, description, category, value.string(""), List.copyOf(choices));
    }

    /** One choice, or the choices of a group. */
    private static @Nullable List<Choice> choices(FieldReader reader, Json json) {
        if (json.get("options").isArray()) {
            String group = reader.text(json, "name");
            return reader.list(json, "options", (r, item) -> choice(r, item, "value", group));
        }
        Choice choice = choice(reader, json, "value", null);
        return choice == null ? null : List.of(choice);
    }

    private static @Nullable Choice choice(FieldReader reader, Json json, String key, @Nullable String group) {
        String value = reader.id(json, key);
        return value == null
                ? null
                : new Choice(value, reader.text(json, "name", value), reader.text(json, "description"), group);
    }

    /** The {@code modes} or {@code models} of a v1 reply, as an option whose id is its category. */
    public static ConfigOption.@Nullable Select legacyOption(FieldReader reader, Json result, String category) {
        Json state = result.get(category + "s");
        if (!state.isObject()) {
            return null;
        }
        boolean mode = category.equals(ConfigOption.MODE);
        String name = mode ? "Mode" : "Model";
        List<Choice> choices = reader.list(
                state, "available" + name + "s", (r, item) -> choice(r, item, mode ? "id" : "modelId", null));
        String value = reader.text(state, "current" + name + "Id", "");
        return new ConfigOption.Select(category, name, null, category, value, choices);
    }

    public static @Nullable SlashCommand command(FieldReader reader, Json json) {
        String name = reader.text(json, "name");
        return name == null
                ? null
                : new SlashCommand(name, reader.text(json, "description", ""), reader.text(json.get("input"), "hint"));
    }

    public static Entry.Plan.@Nullable Step step(FieldReader reader, Json json) {
        String text = reader.text(json, "content");
        if (text == null) {
            return null;
        }
        String priority = reader.text(json, "priority", "medium");
        return new Entry.Plan.Step(text, priority, new Status(reader.text(json, "status", "pending")));
    }

    public static Entry.ToolCall.@Nullable Location location(FieldReader reader, Json json) {
        String path = reader.text(json, "path");
        return path == null ? null : new Entry.ToolCall.Location(path, reader.integer(json, "line"));
    }

    public static @Nullable ContextUsage contextUsage(FieldReader reader, Json json) {
        Long used = reader.integer(json, "used");
        Long size = reader.integer(json, "size");
        Json cost = json.get("cost");
        return used == null || size == null
                ? null
                : new ContextUsage(used, size, reader.number(cost, "amount"), reader.text(cost, "currency"));
    }

    public static @Nullable TokenUsage tokenUsage(FieldReader reader, Json json) {
        return json.isObject()
                ? new TokenUsage(
                        count(reader, json, "totalTokens"),
                        count(reader, json, "inputTokens"),
                        count(reader, json, "outputTokens"),
                        count(reader, json, "thoughtTokens"),
                        count(reader, json, "cachedReadTokens"),
                        count(reader, json, "cachedWriteTokens"))
                : null;
    }

    private static long count(FieldReader reader, Json json, String key) {
        return requireNonNullElse(reader.integer(json, key), 0L);
    }

    public static @Nullable SessionSummary summary(FieldReader reader, Json json) {
        String id = reader.id(json, "sessionId");
        if (id == null) {
            return null;
        }
        String cwd = reader.text(json, "cwd", "");
        List<String> folders = reader.texts(json, "additionalDirectories");
        String title = reader.text(json, "title");
        return new SessionSummary(id, cwd, folders, title, time(reader.text(json, "updatedAt", "")));
    }

    private static @Nullable Instant time(String text) {
        try {
            return Instant.parse(text);
        } catch (DateTimeParseException e) {
            return null;
        }
    }

    /** Environment variables, as an object or as a list of names and values. */
    public static Map<String, String> variables(Json env) {
        Map<String, String> variables = new LinkedHashMap<>();
        env.fields().forEach((name, value) -> variables.put(name, value.string("")));
        for (Json variable : env.items()) {
            String name = variable.get("name").string();
            if (name != null) {
                variables.put(name, variable.get("value").string(""));
            }
        }
        return Collections.unmodifiableMap(variables);
    }
}
