package dev.reins.automation.extensions;

import dev.reins.client.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Reads JSON with its lines. Comments and trailing commas are forgiven, and a repeated key is not. */
final class JsonNodes {
    private final String file;
    private final JsonParser parser;

    private JsonNodes(String file, JsonParser parser) {
        this.file = file;
        this.parser = parser;
    }

    static DescriptionNode read(String file, byte[] bytes) {
        JsonFactory factory = JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
                .build();
        try (JsonParser parser = factory.createParser(ObjectReadContext.empty(), bytes)) {
            JsonNodes nodes = new JsonNodes(file, parser);
            DescriptionNode root =
                    parser.nextToken() == null ? DescriptionNode.scalar(file, 0, Json.ABSENT) : nodes.value(0);
            if (parser.nextToken() != null) {
                throw DescriptionNode.problem(file, nodes.line(), "The file goes on after its JSON value");
            }
            return root;
        } catch (JacksonException e) {
            int line = e.getLocation() == null ? 0 : e.getLocation().getLineNr();
            String reason = e.getOriginalMessage().replaceAll("\\s*\\([^()]*\\[Source: .*|: enable `.*", "");
            throw DescriptionNode.problem(file, line, "This is not JSON: " + reason);
        }
    }

    private DescriptionNode value(int depth) {
        int line = line();
        if (depth > DescriptionNode.MAX_DEPTH) {
            throw DescriptionNode.tooDeep(file, line);
        }
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                Map<String, DescriptionNode> fields = new LinkedHashMap<>();
                for (String key = parser.nextName(); key != null; key = parser.nextName()) {
                    if (fields.containsKey(key)) {
                        throw DescriptionNode.problem(file, line(), "The key " + Json.of(key) + " is there twice");
                    }
                    parser.nextToken();
                    fields.put(key, value(depth + 1));
                }
                yield DescriptionNode.object(file, line, fields);
            }
            case START_ARRAY -> {
                List<DescriptionNode> items = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(value(depth + 1));
                }
                yield DescriptionNode.list(file, line, items);
            }
            case VALUE_STRING -> DescriptionNode.scalar(file, line, Json.of(parser.getString()));
            default -> DescriptionNode.scalar(file, line, Json.parse(parser.getString()));
        };
    }

    private int line() {
        return parser.currentTokenLocation().getLineNr();
    }
}
