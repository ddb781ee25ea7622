package dev.reins.automation.extensions;

import dev.reins.client.failure.MethodException;
import dev.reins.client.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A parameter of a method, with its JSON Schema. */
record MethodParameter(String name, Json schema, boolean required) {
    private static final Pattern TYPE =
            Pattern.compile("(string|number|integer|boolean|object|array|any)((?:\\[]){0,8})");
    private static final Pattern BOUND =
            Pattern.compile("(m|exclusiveM)(in|ax)imum|(min|max)(Length|Items|Properties)|multipleOf");

    static MethodParameter read(String name, DescriptionNode node) {
        Json written = node.json();
        if (!written.isObject()) {
            return new MethodParameter(name, schemaOf(name, node), false);
        }
        Json required = written.get("required");
        if (!required.isAbsent() && !required.isBoolean() && !required.isArray()) {
            throw node.get("required").problem("For the parameter " + name + ", required must be true or false");
        } else if (!written.get("enum").isAbsent()
                && written.get("enum").items().isEmpty()) {
            throw node.get("enum").problem("For the parameter " + name + ", enum must be a list of values");
        }
        for (String key : written.fields().keySet()) {
            // A model's API may turn the whole prompt away for one malformed schema.
            if (BOUND.matcher(key).matches() && !written.get(key).isNumber()) {
                throw node.get(key).problem("For the parameter " + name + ", " + key + " must be a number");
            }
        }
        Json type = schemaOf(name, node.get("type"));
        Json schema = written.with("type", type.get("type"))
                .with("items", written.get("items").hasValue() ? written.get("items") : type.get("items"))
                // A list is JSON Schema's own, and names the required fields of an object.
                .with("required", required.isArray() ? required : null);
        return new MethodParameter(name, schema, required.isTrue());
    }

    private static Json schemaOf(String name, DescriptionNode type) {
        Matcher match = TYPE.matcher(type.json().string("").strip().toLowerCase(Locale.ROOT));
        if (!match.matches()) {
            throw type.problem("The parameter " + name
                    + (type.json().hasValue() ? " has the unknown type " + type.json() : " has no type")
                    + ": use string, number, integer, boolean, object, array or any, or a list such as string[]");
        }
        Json schema = switch (match.group(1)) {
            case "any" -> Json.object();
            // Some models' APIs reject an array without items.
            case "array" -> Json.object("type", "array", "items", Json.object());
            default -> Json.object("type", match.group(1));
        };
        for (int i = 0; i < match.group(2).length(); i += 2) {
            schema = Json.object("type", "array", "items", schema);
        }
        return schema;
    }

    static Json inputSchema(List<MethodParameter> parameters) {
        Map<String, Json> properties = new LinkedHashMap<>();
        parameters.forEach(parameter -> properties.put(parameter.name, parameter.schema));
        List<String> required = parameters.stream()
                .filter(MethodParameter::required)
                .map(MethodParameter::name)
                .toList();
        return Json.object(
                "type", "object", "properties", properties, "required", required.isEmpty() ? null : required);
    }

    /** Null counts as left out, and parameters that were not described pass. */
    static void check(List<MethodParameter> parameters, Json params) {
        if (!params.isObject()) {
            throw invalid("The parameters must be an object");
        }
        for (MethodParameter parameter : parameters) {
            Json value = params.get(parameter.name);
            if (!value.hasValue() && parameter.required) {
                throw invalid("The parameter " + parameter.name + " is required");
            } else if (value.hasValue() && !fits(value, parameter.schema)) {
                throw invalid("The parameter " + parameter.name + " must fit " + parameter.schema);
            }
        }
    }

    private static boolean fits(Json value, Json schema) {
        List<Json> choices = schema.get("enum").items();
        if (!choices.isEmpty() && choices.stream().noneMatch(choice -> same(choice, value))) {
            return false;
        }
        return switch (schema.get("type").string("")) {
            case "string" -> value.isString();
            case "number" -> value.isNumber();
            case "integer" -> value.integer() != null;
            case "boolean" -> value.isBoolean();
            case "object" -> value.isObject();
            case "array" -> value.isArray() && value.items().stream().allMatch(item -> fits(item, schema.get("items")));
            default -> true;
        };
    }

    private static boolean same(Json one, Json other) {
        Double number = one.number();
        return number != null ? number.equals(other.number()) : one.equals(other);
    }

    private static MethodException invalid(String message) {
        return new MethodException(MethodException.INVALID_PARAMS, message);
    }
}
