package dev.reins.client.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Holds the parser to Jackson, and an object to {@link LinkedHashMap}. */
class JsonPropertyTest {
    private static final JsonFactory JACKSON = new JsonFactory();

    private static final String SAMPLE = """
            {"a" : [0, -0, 12, 1.50, -2e10, 3E-2, 4.0e+1, true, false, null, [], {}, [[""]]],\r
            \t"é\\n": "森🦉 \\" \\\\ \\/ \\b\\f\\n\\r\\t \\u00e9\\u00C9\\u0000", "b": {"text": "type", "id": "2.0", "c": "plain", "c": "x\\ty"}}""";

    private static final String STRAYS = "\"\\/{}[],:-+.019eEunt' \n\t\0\13\u00a0\u0663é";

    @Property(tries = 1)
    void aTextWithOneCharacterWrongIsReadOrRefusedAsJacksonDoes() {
        assertThat(ours(SAMPLE)).isPresent();
        for (int at = 0; at < SAMPLE.length(); at++) {
            String head = SAMPLE.substring(0, at);
            List<String> texts = new ArrayList<>(List.of(head, SAMPLE.substring(at), head + SAMPLE.substring(at + 1)));
            for (String stray : STRAYS.split("", -1)) {
                texts.add(head + stray + SAMPLE.substring(at));
                texts.add(head + stray + SAMPLE.substring(at + 1));
            }
            texts.forEach(text -> assertThat(ours(text)).as("%s", text).isEqualTo(jacksons(text)));
        }
    }

    @Provide
    Arbitrary<Json> values() {
        Arbitrary<String> text = Arbitraries.of(
                        "\"", "\\", "u", "\0", "\37", "\b", "\f", "\r\n", "\ud83e", "\udd89", "é", "森")
                .list()
                .ofMaxSize(6)
                .map(parts -> String.join("", parts));
        Arbitrary<Json> scalar = Arbitraries.oneOf(
                text.map(Json::of), Arbitraries.doubles().map(Json::of), Arbitraries.of(Json.NULL, Json.of(false)));
        return Arbitraries.recursive(
                () -> scalar,
                inner -> Arbitraries.oneOf(
                        inner.list().ofMaxSize(3).map(Json::of),
                        Combinators.combine(text, inner, text, inner).as(Json::object)),
                0,
                3);
    }

    @Property(seed = "1", tries = 500)
    void anyValueComesBackFromItsUtf8(@ForAll("values") Json json) {
        assertThat(Json.parse(new String(json.toString().getBytes(UTF_8), UTF_8)))
                .isEqualTo(json)
                .hasSameHashCodeAs(json);
    }

    @Property(seed = "1", tries = 200)
    void anObjectOfAnySizeIsAnOrderedMap(@ForAll @Size(max = 60) List<@IntRange(min = -20, max = 20) Integer> edits) {
        Map<String, Json> expected = new LinkedHashMap<>();
        Json object = Json.object();
        for (int edit : edits) {
            String key = "k" + Math.abs(edit);
            Json value = edit < 0 ? null : Json.of(expected.size());
            expected.compute(key, (unused, old) -> value);
            object = object.with(key, value);
            assertThat(object.get(key)).isEqualTo(expected.getOrDefault(key, Json.ABSENT));
        }
        assertThat(object.fields()).containsExactlyEntriesOf(expected).isEqualTo(expected);
        assertThat(Json.parse(object.toString())).isEqualTo(object);
    }

    private static Optional<Json> ours(String text) {
        try {
            return Optional.of(Json.parse(text));
        } catch (IllegalArgumentException refused) {
            return Optional.empty();
        }
    }

    private static Optional<Json> jacksons(String text) {
        try (JsonParser parser = JACKSON.createParser(ObjectReadContext.empty(), text)) {
            Json json = parser.nextToken() == null ? null : read(parser);
            return parser.nextToken() == null ? Optional.ofNullable(json) : Optional.empty();
        } catch (JacksonException refused) {
            return Optional.empty();
        }
    }

    private static Json read(JsonParser parser) {
        Map<String, Json> fields = new LinkedHashMap<>();
        List<Json> items = new ArrayList<>();
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                for (String key = parser.nextName(); key != null; key = parser.nextName()) {
                    parser.nextToken();
                    fields.put(key, read(parser));
                }
                yield Json.of(fields);
            }
            case START_ARRAY -> {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(read(parser));
                }
                yield Json.of(items);
            }
            case VALUE_STRING -> Json.of(parser.getString());
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new Json(new Json.Numeral(parser.getString()));
            case VALUE_TRUE, VALUE_FALSE -> Json.of(parser.getBooleanValue());
            default -> Json.NULL;
        };
    }
}
