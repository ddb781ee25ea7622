package dev.reins.client.json;

import static java.util.Objects.requireNonNullElse;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.JsonRecyclerPools;

/** Converts between {@link Json} and text with Jackson's streaming core, which starts three times faster than databind. */
final class JsonText {
    /** Jackson's own limits are lifted: the frame limit bounds sizes, and the caller bounds depth. */
    private static final JsonFactory JACKSON = JsonFactory.builder()
            .recyclerPool(JsonRecyclerPools.threadLocalPool())
            .enable(JsonFactory.Feature.INTERN_PROPERTY_NAMES)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .build())
            .streamWriteConstraints(StreamWriteConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .build())
            .build();

    private JsonText() {}

    static Json read(String text, int maxDepth) {
        try (JsonParser parser = JACKSON.createParser(ObjectReadContext.empty(), text)) {
            Json json = read(parser, parser.nextToken(), maxDepth);
            if (parser.nextToken() != null) {
                throw new IllegalArgumentException("Not JSON: more text follows the first value");
            }
            return json;
        } catch (JacksonException e) {
            String unescaped = withPlainSurrogates(text);
            if (unescaped.length() < text.length()) {
                return read(unescaped, maxDepth);
            }
            // Jackson's own message quotes the text, which may hold secrets.
            TokenStreamLocation at = requireNonNullElse(e.getLocation(), TokenStreamLocation.NA);
            throw new IllegalArgumentException(
                    "Not JSON, from line " + at.getLineNr() + ", column " + at.getColumnNr());
        }
    }

    /** The same JSON. Jackson refuses the escape of half a surrogate pair in a key, but takes the half itself. */
    private static String withPlainSurrogates(String text) {
        return Pattern.compile("\\\\(?:u([dD][89a-fA-F]\\p{XDigit}{2})|.)")
                .matcher(text)
                .replaceAll(escape ->
                        escape.group(1) == null ? "$0" : Character.toString(HexFormat.fromHexDigits(escape.group(1))));
    }

    private static Json read(JsonParser parser, @Nullable JsonToken token, int depthLeft) {
        if (token == null) {
            throw new IllegalArgumentException("Not JSON: the text ends before a value");
        }
        if (token.isStructStart() && depthLeft == 0) {
            throw new IllegalArgumentException("The JSON is nested too deeply");
        }
        return switch (token) {
            case START_OBJECT -> {
                Fields fields = new Fields();
                for (String key = parser.nextName(); key != null; key = parser.nextName()) {
                    fields.set(key, read(parser, parser.nextToken(), depthLeft - 1));
                }
                yield new Json(fields);
            }
            case START_ARRAY -> {
                List<Json> items = new ArrayList<>();
                for (JsonToken next = parser.nextToken(); next != JsonToken.END_ARRAY; next = parser.nextToken()) {
                    items.add(read(parser, next, depthLeft - 1));
                }
                yield new Json(new Json.Items(Collections.unmodifiableList(items)));
            }
            case VALUE_STRING -> new Json(parser.getString());
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new Json(new Json.Numeral(parser.getString()));
            case VALUE_TRUE, VALUE_FALSE -> new Json(token == JsonToken.VALUE_TRUE);
            default -> Json.NULL;
        };
    }

    static String write(Json json) {
        StringWriter text = new StringWriter();
        try (JsonGenerator generator = JACKSON.createGenerator(ObjectWriteContext.empty(), text)) {
            write(generator, json);
        }
        return withoutHalves(text.toString());
    }

    /** A JavaScript agent can send half a surrogate pair, which has no form in UTF-8 but its escape. */
    private static String withoutHalves(String text) {
        StringBuilder whole = null;
        int copied = 0;
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i)) && !Character.isSupplementaryCodePoint(text.codePointAt(i++))) {
                whole = whole != null ? whole : new StringBuilder();
                String digits = HexFormat.of().toHexDigits(text.charAt(--i));
                whole.append(text, copied, i).append("\\u").append(digits);
                copied = i + 1;
            }
        }
        return whole == null ? text : whole.append(text, copied, text.length()).toString();
    }

    private static void write(JsonGenerator generator, Json json) {
        if (json.value instanceof String text) {
            generator.writeString(text);
        } else if (json.value instanceof Json.Numeral numeral) {
            generator.writeNumber(numeral.text());
        } else if (json.value instanceof Boolean flag) {
            generator.writeBoolean(flag);
        } else if (json.value instanceof Fields fields) {
            generator.writeStartObject();
            for (int i = 0; i < fields.size(); i++) {
                generator.writeName(fields.keyAt(i));
                write(generator, fields.valueAt(i));
            }
            generator.writeEndObject();
        } else if (json.isArray()) {
            generator.writeStartArray();
            for (Json item : json.items()) {
                write(generator, item);
            }
            generator.writeEndArray();
        } else {
            generator.writeNull();
        }
    }
}
