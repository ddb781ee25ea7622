package dev.reins.client.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class JsonPropertyTest {
    @Provide
    Arbitrary<Json> values() {
        Arbitrary<String> text = Arbitraries.of(
                        "\"", "\\", "u", "\0", "\37", "\b", "\f", "\r\n", "\ud83e", "\udd89", "é", "森")
                .list()
                .ofMaxSize(6)
                .map(parts -> String.join("", parts));
        Arbitrary<String> key = text.filter(candidate -> UTF_8.newEncoder().canEncode(candidate));
        Arbitrary<Json> scalar = Arbitraries.oneOf(
                text.map(Json::of), Arbitraries.doubles().map(Json::of), Arbitraries.of(Json.NULL, Json.of(false)));
        return Arbitraries.recursive(
                () -> scalar,
                inner -> Arbitraries.oneOf(
                        inner.list().ofMaxSize(3).map(Json::of),
                        Combinators.combine(key, inner, key, inner).as(Json::object)),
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
}
