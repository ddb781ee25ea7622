package dev.reins.store.jsonc;

import dev.reins.client.json.Json;
import dev.reins.store.input.UsageException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Reads one file's bytes into {@link JsoncNode}s. */
final class JsoncParser {
    private static final JsonFactory LENIENT = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();

    private final JsonParser tokens;

    /** The key that was last met, which a syntax error is reported under. */
    private JsoncLocation last;

    private JsoncParser(JsonParser tokens, JsoncLocation top) {
        this.tokens = tokens;
        this.last = top;
    }

    /** The top value; null if there is nothing but spaces and comments. */
    static @Nullable JsoncNode parse(Path file, byte[] bytes) {
        JsoncLocation top = JsoncLocation.top(file, 1);
        try (JsonParser tokens = open(LENIENT, bytes)) {
            return new JsoncParser(tokens, top).whole();
        } catch (JacksonException e) {
            throw top.mistake("is not text that Reins can read. Save it as UTF-8.");
        }
    }

    /** Whether bytes that {@link #parse} takes hold a comment. */
    static boolean hasComments(byte[] bytes) {
        JsonFactory strict =
                LENIENT.rebuild().disable(JsonReadFeature.ALLOW_JAVA_COMMENTS).build();
        try (JsonParser tokens = open(strict, bytes)) {
            while (tokens.nextToken() != null) {
                tokens.skipChildren();
            }
            return false;
        } catch (JacksonException comment) {
            return true;
        }
    }

    /** Jackson looks for a byte order mark only in four bytes or more, and an empty file may be the mark alone. */
    private static JsonParser open(JsonFactory factory, byte[] bytes) {
        byte[] padded = bytes.length == 3 ? new byte[] {bytes[0], bytes[1], bytes[2], ' '} : bytes;
        return factory.createParser(ObjectReadContext.empty(), padded);
    }

    private @Nullable JsoncNode whole() {
        Path file = last.file();
        try {
            if (tokens.nextToken() == null) {
                return null;
            }
            JsoncNode top = value(JsoncLocation.top(file, line()), offset());
            if (top.json().isString()) {
                throw top.location().mistake("must be an object. Put { and } around the whole of it.");
            }
            if (tokens.nextToken() != null) {
                throw JsoncLocation.top(file, line())
                        .mistake("goes on after its end. Put every key in one pair of { }.");
            }
            return top;
        } catch (JacksonException e) {
            TokenStreamLocation at = e.getLocation() != null ? e.getLocation() : tokens.currentLocation();
            throw new UsageException(file + ":" + at.getLineNr() + ": Not valid JSON at column " + at.getColumnNr()
                    + (last.key().isEmpty() ? "" : ", near " + last.key()) + ". " + advice(e));
        }
    }

    private JsoncNode value(JsoncLocation location, int head) {
        last = location;
        int start = offset();
        Map<String, JsoncNode> fields = Map.of();
        List<JsoncNode> items = List.of();
        JsonToken token = tokens.currentToken();
        Json json;
        if (token == JsonToken.START_OBJECT) {
            fields = fields(location);
            Map<String, Json> values = new LinkedHashMap<>();
            for (Map.Entry<String, JsoncNode> field : fields.entrySet()) {
                values.put(field.getKey(), field.getValue().json());
            }
            json = Json.of(values);
        } else if (token == JsonToken.START_ARRAY) {
            items = new ArrayList<>();
            List<Json> values = new ArrayList<>();
            while (tokens.nextToken() != JsonToken.END_ARRAY) {
                items.add(value(location.member(items.size(), line()), offset()));
                values.add(items.getLast().json());
            }
            json = Json.of(values);
        } else {
            json = token == JsonToken.VALUE_STRING ? Json.of(tokens.getString()) : Json.parse(tokens.getString());
        }
        int end = (int) tokens.currentLocation().getByteOffset();
        return new JsoncNode(location, json, fields, items, head, start, end);
    }

    private Map<String, JsoncNode> fields(JsoncLocation location) {
        Map<String, JsoncNode> fields = new LinkedHashMap<>();
        while (nextName(location) != JsonToken.END_OBJECT) {
            String name = tokens.currentName();
            JsoncLocation field = location.member(name, line());
            last = field;
            int head = offset();
            tokens.nextToken();
            JsoncNode earlier = fields.put(name, value(field, head));
            if (earlier != null && !JsoncDocument.isCommentKey(name)) {
                throw field.mistake("is also on line " + earlier.location().line() + ". Keep one of the two.");
            }
        }
        return fields;
    }

    /** Jackson reads the start of a value along with its name, so a failure here may belong to the new name. */
    private JsonToken nextName(JsoncLocation location) {
        String before = tokens.streamReadContext().currentName();
        try {
            return tokens.nextToken();
        } catch (JacksonException e) {
            String name = tokens.streamReadContext().currentName();
            if (name != null && !name.equals(before)) {
                last = location.member(name, line());
            }
            throw e;
        }
    }

    private int offset() {
        return (int) tokens.currentTokenLocation().getByteOffset();
    }

    private int line() {
        return tokens.currentTokenLocation().getLineNr();
    }

    /** Jackson's own message is not shown, because it quotes the text, which may be a secret. */
    private static String advice(JacksonException failure) {
        String message = String.valueOf(failure.getOriginalMessage());
        if (failure instanceof StreamConstraintsException) {
            return "It is nested too deeply, or has an overlong key or number.";
        } else if (message.contains("end-of-input")) {
            return "The file ends too soon: close each bracket, string and comment.";
        } else if (message.contains("close marker")) {
            return "This bracket closes nothing that is open.";
        } else if (message.contains("expecting comma")) {
            return "A comma is missing before this point, or a quote inside a string needs a backslash.";
        } else if (message.contains("colon")) {
            return "A colon must follow the key.";
        } else if (message.contains("escape") && !message.contains("CTRL-CHAR")) {
            return "Write a backslash in a string as two.";
        } else if (message.contains("unquoted character")) {
            return "Close the string on its own line, and write a line break or tab in it as \\n or \\t.";
        } else if (message.contains("'`'")) {
            return "Remove the backticks, as of a Markdown fence.";
        } else if (message.contains("'#'")) {
            return "A comment starts with //.";
        } else if (message.contains("Invalid UTF-8")) {
            return "Save the file as UTF-8, and use only plain quotes and spaces between values.";
        } else if (message.contains("numeric value") || message.contains("Non-standard token")) {
            return "Write a number as digits, with a point for a fraction.";
        }
        return "Keys and strings need straight double quotes, with one comma between entries and plain spaces.";
    }
}
