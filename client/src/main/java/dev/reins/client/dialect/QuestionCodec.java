package dev.reins.client.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.conventions.ToolPaths;
import dev.reins.client.json.Json;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Choice;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Field;
import dev.reins.client.model.Field.MultiSelect;
import dev.reins.client.model.Field.Numeric;
import dev.reins.client.model.Question;
import dev.reins.client.model.Question.Form;
import dev.reins.client.model.Question.Option;
import dev.reins.client.model.Question.Permission;
import dev.reins.client.model.Question.Url;
import dev.reins.client.model.ToolKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the agent's requests for permission and input, and writes their answers. */
public final class QuestionCodec {
    private QuestionCodec() {}

    /** The tool call inside a request for permission, in either version's place; absent if there is none. */
    public static Json toolCallOf(Json params) {
        return params.get("toolCall").isObject() ? params.get("toolCall") : params.at("subject", "toolCall");
    }

    /** Reads a request for permission. The tool call is the session's, with the request's details applied. */
    public static Permission permission(
            FieldReader reader, String id, @Nullable String sessionId, Json params, Entry.@Nullable ToolCall call) {
        Json subject = params.get("subject");
        String command = reader.text(subject, "command");
        ToolKind kind = command != null ? ToolKind.EXECUTE : call != null ? call.kind() : ToolKind.OTHER;
        if (command == null && call != null) {
            List<String> lines = ToolInput.commands(call);
            command = lines.isEmpty() ? null : String.join("\n", lines);
        }
        String fallback =
                call != null && !call.title().isEmpty() ? call.title() : requireNonNullElse(command, "Use a tool");
        String title = reader.text(params, "title", fallback);
        String description = reader.text(params, "description");
        List<String> paths = call == null ? List.of() : ToolPaths.of(call);
        List<Option> options = reader.list(params, "options", QuestionCodec::option);
        return new Permission(id, sessionId, title, description, kind, call, paths, command, options, params, null);
    }

    /** The command lines of a request. Its {@code command} joins them, but a shell reads each by itself. */
    public static List<String> commandsOf(Permission request) {
        String joined = request.command();
        Entry.ToolCall call = request.toolCall();
        List<String> lines = call == null ? List.of() : ToolInput.commands(call);
        if (joined == null) {
            return List.of();
        }
        return !lines.isEmpty() && joined.equals(String.join("\n", lines)) ? lines : List.of(joined);
    }

    /** The same request, with the reason why a person is asked. */
    public static Permission withReason(Permission request, String reason) {
        return new Permission(
                request.id(),
                request.sessionId(),
                request.title(),
                request.description(),
                request.kind(),
                request.toolCall(),
                request.paths(),
                request.command(),
                request.options(),
                request.json(),
                reason);
    }

    /** The folder in which a request's command would run, if the request or the tool's arguments name one. */
    public static @Nullable String cwdOf(Json params, Json input) {
        String cwd = params.at("subject", "cwd").string("");
        for (String key : List.of("cwd", "workdir")) {
            cwd = cwd.isEmpty() ? input.get(key).string("") : cwd;
        }
        return cwd.isEmpty() ? null : cwd;
    }

    private static @Nullable Option option(FieldReader reader, Json json) {
        String id = reader.text(json, "optionId");
        return id == null ? null : new Option(id, reader.text(json, "name", id), reader.text(json, "kind", ""));
    }

    /** Reads {@code elicitation/create}, or gives null for a mode that Reins did not offer. */
    public static @Nullable Question elicitation(
            FieldReader reader, Quirks quirks, String id, @Nullable String sessionId, Json params) {
        Json schema = params.get("requestedSchema");
        String message = reader.text(params, "message", reader.text(schema, "title", "The agent needs input"));
        String url = reader.text(params, "url");
        return switch (reader.text(params, "mode", "form")) {
            case "form" ->
                new Form(id, sessionId, message, reader.text(schema, "description"), fields(reader, quirks, schema));
            case "url" ->
                url == null ? null : new Url(id, sessionId, message, url, reader.text(params, "elicitationId", ""));
            default -> null;
        };
    }

    private static List<Field> fields(FieldReader reader, Quirks quirks, Json schema) {
        Set<String> required = Set.copyOf(reader.texts(schema, "required"));
        List<Field> fields = new ArrayList<>();
        schema.get("properties").fields().forEach((name, json) -> {
            String title = reader.text(json, "title", name);
            String description = reader.text(json, "description");
            Field.Type type = type(reader, json);
            Json marked = Quirks.find(json, quirks.secretField());
            boolean secret = type instanceof Field.Text && marked.isTrue();
            fields.add(new Field(
                    name, title, description, required.contains(name), secret, defaultOf(reader, json, type), type));
        });
        return List.copyOf(fields);
    }

    private static Json defaultOf(FieldReader reader, Json json, Field.Type type) {
        Json value = json.get("default");
        boolean fits = switch (type) {
            case Field.Text text -> value.isString();
            case Field.Select select -> value.isString();
            case Numeric numeric -> value.isNumber();
            case Field.Toggle toggle -> value.isBoolean();
            case MultiSelect select -> value.isArray();
            case Field.Unknown unknown -> value.hasValue();
        };
        if (!fits && value.hasValue()) {
            reader.reportFault("a field's default is of the wrong type");
        }
        return fits ? value : Json.ABSENT;
    }

    private static Field.Type type(FieldReader reader, Json json) {
        String type = reader.text(json, "type", "");
        List<Choice> choices = choices(reader, type.equals("array") ? json.get("items") : json);
        return switch (type) {
            case "string" -> choices.isEmpty() ? textField(reader, json) : new Field.Select(choices);
            case "number", "integer" ->
                new Numeric(type.equals("integer"), reader.number(json, "minimum"), reader.number(json, "maximum"));
            case "boolean" -> new Field.Toggle();
            case "array" ->
                choices.isEmpty()
                        ? new Field.Unknown(json)
                        : new MultiSelect(choices, reader.integer(json, "minItems"), reader.integer(json, "maxItems"));
            default -> new Field.Unknown(json);
        };
    }

    private static Field.Type textField(FieldReader reader, Json json) {
        Long min = reader.integer(json, "minLength");
        Long max = reader.integer(json, "maxLength");
        return new Field.Text(min, max, reader.text(json, "pattern"), reader.text(json, "format"));
    }

    private static List<Choice> choices(FieldReader reader, Json json) {
        List<Choice> titled = reader.list(json, json.get("oneOf").hasValue() ? "oneOf" : "anyOf", (r, item) -> {
            String value = r.text(item, "const");
            return value == null
                    ? null
                    : new Choice(value, r.text(item, "title", value), r.text(item, "description"), null);
        });
        if (!titled.isEmpty()) {
            return titled;
        }
        List<String> values = reader.texts(json, "enum");
        return values.stream()
                .map(value -> new Choice(value, value, null, null))
                .toList();
    }

    /**
     * What an answer comes to on the wire.
     *
     * @param option the option chosen, for a request for permission
     */
    public record QuestionReply(boolean granted, @Nullable Option option, Json result) {}

    /**
     * Turns an answer into its reply.
     *
     * @throws IllegalArgumentException if the answer does not fit the question
     */
    public static QuestionReply reply(Question question, Answer answer) {
        if (question instanceof Permission permission) {
            Option option = chosen(permission, answer);
            Json outcome = option == null
                    ? Json.object("outcome", "cancelled")
                    : Json.object("outcome", "selected", "optionId", option.id());
            return new QuestionReply(option != null && option.allows(), option, Json.object("outcome", outcome));
        }
        return switch (answer) {
            case Answer.Accept accept -> {
                Json content = question instanceof Form form ? form.complete(accept.values()) : null;
                yield new QuestionReply(true, null, Json.object("action", "accept", "content", content));
            }
            case Answer.Decline decline -> new QuestionReply(false, null, Json.object("action", "decline"));
            case Answer.Cancel cancel -> new QuestionReply(false, null, Json.object("action", "cancel"));
            case Answer.Choose choose ->
                throw new IllegalArgumentException("Only a request for permission has options");
        };
    }

    private static @Nullable Option chosen(Permission permission, Answer answer) {
        if (answer instanceof Answer.Choose choose) {
            Option option = optionWithId(permission, choose.optionId());
            if (option == null) {
                throw new IllegalArgumentException("The request has no option " + choose.optionId());
            }
            return option;
        }
        if (answer instanceof Answer.Accept) {
            String refusal = "The request has no single option that allows it once: choose one of its options";
            return permission.only(Option.ALLOW_ONCE).orElseThrow(() -> new IllegalArgumentException(refusal));
        }
        // A no without a single plain option to say it with goes out as "cancelled", which commits to nothing.
        Optional<Option> no = permission.only(Option.REJECT_ONCE);
        return answer instanceof Answer.Decline ? no.orElse(null) : null;
    }

    /** The option of the request that has this id, or null. */
    public static @Nullable Option optionWithId(Permission permission, @Nullable String id) {
        Stream<Option> options = permission.options().stream();
        return options.filter(option -> option.id().equals(id)).findFirst().orElse(null);
    }
}
