package dev.reins.client.framing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.json.Json;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutlineTest {
    @Test
    void theIdIsFoundAfterAResultOfAnyDepth() {
        String deep = "[".repeat(100_000) + "{\"id\":\"]\"}" + "]".repeat(100_000);
        assertThat(Outline.of(" { \"result\" : " + deep + " , \"id\" : 1e3 } "))
                .isEqualTo("{\"result\":[],\"id\":1e3}");
    }

    @Test
    void theSizeIsBoundedAndTheProtocolsKeysAreKept() {
        StringBuilder frame = new StringBuilder("{\"n\":" + "9".repeat(5000));
        for (int i = 0; i < 1000; i++) {
            frame.append(",\"")
                    .append(i)
                    .append("\":\"")
                    .append("x".repeat(5000))
                    .append('"');
        }
        String outline = Outline.of(frame + ",\"id\":\"a\"}");
        assertThat(outline).hasSizeLessThan(40_000);
        assertThat(Json.parse(outline).get("id").string()).isEqualTo("a");
    }

    @Test
    void aFrameThatBreaksOffGivesWhatWasRead() {
        assertThat(Outline.of("{\"id\":4,\"result\":{\"text\":\"abc")).isEqualTo("{\"id\":4,\"result\":{}}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "42", "[{\"id\":1}]", "log: {\"id\":1}", "{id:1}", "{\"id\":1,\"result\":2} more"})
    void whatIsNoObjectGivesNoJson(String noise) {
        assertThatThrownBy(() -> Json.parse(Outline.of(noise))).isInstanceOf(IllegalArgumentException.class);
    }

    @Provide
    Arbitrary<Map<String, Json>> objects() {
        Arbitrary<String> text = Arbitraries.of("\"", "\\", "{", "]", ",", ":", "u", "\1", "\n", "森", "🦉")
                .list()
                .ofMaxSize(7)
                .map(parts -> String.join("", parts));
        Arbitrary<Json> scalar = Arbitraries.oneOf(
                text.map(Json::of),
                text.map(part -> Json.of(part.repeat(400))),
                Arbitraries.longs().map(Json::of),
                Arbitraries.of(Json.NULL, Json.of(true), Json.of(-1.5e300)));
        Arbitrary<Json> value = Arbitraries.recursive(
                () -> scalar,
                inner -> Arbitraries.oneOf(
                        inner.list().ofMaxSize(3).map(Json::of),
                        Arbitraries.maps(text, inner).ofMaxSize(3).map(Json::of)),
                0,
                2);
        return Arbitraries.maps(text, value).ofMaxSize(6);
    }

    @Property(seed = "1", tries = 300)
    void theOutlineOfAnyObjectIsItsTopLevel(@ForAll("objects") Map<String, Json> fields) {
        Json outline = Json.parse(Outline.of(Json.of(fields).toString()));
        assertThat(outline.fields()).hasSameSizeAs(fields);
        fields.forEach((key, value) -> {
            if (value.isString() && value.toString().length() > 300) {
                assertThat(outline.get(key).string()).isNotEmpty();
                assertThat(value.string()).startsWith(outline.get(key).string());
            } else {
                assertThat(outline.get(key))
                        .isEqualTo(value.isObject() ? Json.object() : value.isArray() ? Json.array() : value);
            }
        });
    }
}
