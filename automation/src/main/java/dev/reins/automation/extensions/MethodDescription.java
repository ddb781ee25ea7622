package dev.reins.automation.extensions;

import dev.reins.client.ClientMethod;
import dev.reins.client.json.Json;
import java.util.List;
import java.util.Set;

/** The checked description of one extension method. */
record MethodDescription(
        String name, String acpName, String text, List<MethodParameter> parameters, DescriptionNode source) {
    private static final Set<String> KEYS = Set.of("name", "description", "params");

    static MethodDescription read(DescriptionNode entry) {
        if (!entry.json().isObject()) {
            throw entry.problem("A method must be an object with name, description and params");
        }
        for (String key : entry.json().fields().keySet()) {
            if (!KEYS.contains(key)) {
                throw entry.get(key).problem("A method has name, description and params, and no " + Json.of(key));
            }
        }
        String name = text(entry.get("name"), "A method needs a name");
        String acpName;
        try {
            acpName = new ClientMethod(name, Json.object(), params -> null).acpName();
        } catch (IllegalArgumentException e) {
            throw entry.get("name").problem(String.valueOf(e.getMessage()));
        }
        String text = text(entry.get("description"), "The method " + name + " needs a description");
        DescriptionNode params = entry.get("params");
        if (params.json().hasValue() && !params.json().isObject()) {
            throw params.problem("The params of " + name + " must map each name to a type, such as string");
        }
        if (params.json().get("type").string("").equals("object")
                && params.json().get("properties").isObject()
                && !params.json().at("properties", "type").isString()) {
            throw params.problem("The params of " + name
                    + " are one JSON Schema: list its properties directly, with \"required: true\" on those that are");
        }
        List<MethodParameter> parameters = params.json().fields().keySet().stream()
                .map(key -> MethodParameter.read(key, params.get(key)))
                .toList();
        return new MethodDescription(name, acpName, text, parameters, entry);
    }

    private static String text(DescriptionNode node, String need) {
        String text = node.json().string("").strip();
        if (text.isEmpty()) {
            throw node.problem(need + (node.json().hasValue() && !node.json().isString() ? ", as a string" : ""));
        }
        return text;
    }

    /** The method, whose handler gets only parameters that fit. */
    ClientMethod servedBy(ClientMethod.Handler handler) {
        Json written = source.json().get("params");
        Json advertised = Json.object("description", text, "params", written.hasValue() ? written : Json.object());
        return new ClientMethod(name, advertised, params -> {
            MethodParameter.check(parameters, params);
            return handler.handle(params);
        });
    }
}
