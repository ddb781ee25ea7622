package dev.reins.client.framing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class JsonOutlinePropertyTest {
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
        Json outline = Json.parse(JsonOutline.of(Json.of(fields).toString()));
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
