package dev.reins.client.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
    @Test
    void absentNullAndAValueAreThreeThings() {
        Json json = Json.parse("{\"null\":null,\"value\":0}");
        assertThat(List.of(json.get("absent"), json.get("null"), json.get("value")))
                .extracting(Json::isAbsent, Json::isNull, Json::hasValue)
                .containsExactly(tuple(true, false, false), tuple(false, true, false), tuple(false, false, true));
    }

    @Test
    void aValueOfAnotherTypeReadsAsMissing() {
        Json text = Json.of("7");
        assertThat(text.integer()).isNull();
        assertThat(text.number()).isNull();
        assertThat(text.items()).isEmpty();
        assertThat(text.at("a", "b")).isEqualTo(Json.ABSENT);
        assertThat(Json.of("true").isTrue()).isFalse();
        assertThat(Json.of(7).string("fallback")).isEqualTo("fallback");
    }

    @ParameterizedTest
    @CsvSource({"1.0,1", "1e3,1000", "-0,0", "9007199254740993,9007199254740993", "1e999,9223372036854775807", "1.5,"})
    void aNumberKeepsItsSpellingAndIsWholeHoweverItIsSpelled(String text, Long whole) {
        assertThat(Json.parse(text)).hasToString(text);
        assertThat(Json.parse(text).integer()).isEqualTo(whole);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "{", "[1", "[1,]", "{a:1}", "1 2", "{} x", "NaN", "'a'", "\"\n\""})
    void anythingButOneValueIsRefused(String text) {
        assertThatThrownBy(() -> Json.parse(text)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void depthIsBoundedByTheCaller() {
        assertThat(Json.parse("[{\"a\":1}]", 2).items()).hasSize(1);
        assertThatThrownBy(() -> Json.parse("[{\"a\":[]}]", 2)).hasMessageContaining("deeply");
        assertThatThrownBy(() -> Json.parse("[".repeat(1_000_000))).hasMessageContaining("deeply");
    }

    @Test
    void ofTwoEqualKeysTheLastWinsAndOrderDoesNotAffectEquality() {
        Json json = Json.parse("{\"a\":1,\"b\":2,\"a\":3}");
        assertThat(json).isEqualTo(Json.object("b", 2, "a", 3)).hasSameHashCodeAs(Json.object("b", 2, "a", 3));
    }

    @Test
    void anObjectLeavesOutWhatIsMissingAndWithMakesACopy() {
        Json json = Json.object("a", null, "b", Json.NULL, "c", Json.ABSENT, "d", List.of(1, "x"));
        assertThat(json.with("b", null).with("e", true)).hasToString("{\"d\":[1,\"x\"],\"e\":true}");
        assertThat(json).hasToString("{\"b\":null,\"d\":[1,\"x\"]}");
        assertThatThrownBy(() -> json.fields().clear()).isInstanceOf(UnsupportedOperationException.class);
    }

    @Test
    void aMistakeIsPlacedByLineAndColumn() {
        assertThatThrownBy(() -> Json.parse("{\n  \"a\": 1\n  \"b\": 2}"))
                .hasMessage("Not JSON, from line 3, column 3");
    }

    @Test
    void whatJsonCannotHoldIsRefused() {
        assertThatThrownBy(() -> Json.of(Double.NaN)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> Json.of(new Object())).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> Json.object("key")).isInstanceOf(IllegalArgumentException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a\r\n\t\0\"\\", "ñ森🦉", "half \ud83e", "\udd89 half"})
    void anyTextSurvivesAsOneLineOfUtf8(String text) {
        String written = new String(Json.object("key", text).toString().getBytes(UTF_8), UTF_8);
        assertThat(written).hasLineCount(1);
        assertThat(Json.parse(written).get("key").string()).isEqualTo(text);
    }

    @Test
    void aKeyMayHoldHalfASurrogatePair() {
        Json json = Json.parse("{\"\\ud83e\":1,\"\\uDD8Aa\":\"\\\\ud83e\",\"\\n\\ud83e\\udd8a\":\"\\udd8a\"}");
        assertThat(json).isEqualTo(Json.object("\ud83e", 1, "\udd8aa", "\\ud83e", "\n🦊", "\udd8a"));
        assertThat(Json.parse(json.toString())).isEqualTo(json);
    }
}
