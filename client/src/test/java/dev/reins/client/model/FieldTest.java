package dev.reins.client.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FieldTest {
    private static final List<Choice> CHOICES = Stream.of("a", "b", "c")
            .map(value -> new Choice(value, "Name", null, null))
            .toList();

    private static String problem(Field.Type type, Object value) {
        return new Field("f", "F", null, false, false, Json.ABSENT, type)
                .problemWith(Json.of(value))
                .orElse(null);
    }

    @Test
    void onlyARequiredFieldNeedsAValue() {
        assertThat(problem(new Field.Toggle(), null)).isNull();
        assertThat(new Field("f", "F", null, true, false, Json.ABSENT, new Field.Toggle()).problemWith(Json.NULL))
                .contains("is required");
    }

    @Test
    void lengthIsCountedInCharacters() {
        var two = new Field.Text(2L, 2L, null, null);
        assertThat(problem(two, "🦉🦉")).isNull();
        assertThat(problem(two, "🦉")).isEqualTo("must have at least 2 characters");
        assertThat(problem(two, "abc")).isEqualTo("must have at most 2 characters");
        assertThat(problem(two, 12)).isEqualTo("must be text");
    }

    @Test
    void aPatternMatchesAnywhereUnlessItIsAnchored() {
        assertThat(problem(new Field.Text(null, null, "b+", null), "abc")).isNull();
        assertThat(problem(new Field.Text(null, null, "^b+$", null), "abc")).isEqualTo("must match ^b+$");
    }

    @ParameterizedTest
    @ValueSource(strings = {"(", "^(.*a){30}$"})
    void aPatternThatCannotBeReadOrFinishedIsLeftToTheAgent(String pattern) {
        assertThat(problem(new Field.Text(null, null, pattern, null), "a".repeat(60) + "!"))
                .isNull();
    }

    @ParameterizedTest
    @CsvSource({
        "email,a@b.c,a b@c",
        "uri,urn:x,/relative",
        "date,2024-02-29,2023-02-29",
        "date-time,2024-01-01T10:00:00+01:00,2024-01-01T10:00:00"
    })
    void eachFormatIsChecked(String format, String good, String bad) {
        assertThat(problem(new Field.Text(null, null, null, format), good)).isNull();
        assertThat(problem(new Field.Text(null, null, null, format), bad)).isEqualTo("must be a valid " + format);
    }

    @Test
    void aFractionIsSeenHoweverLargeTheNumberIs() {
        var whole = new Field.Numeric(true, null, null);
        assertThat(problem(whole, Json.parse("1234567890123456789.5"))).isEqualTo("must be a whole number");
        assertThat(problem(whole, Json.parse("12345678901234567890.0"))).isNull();
    }

    @Test
    void theBoundsOfANumberAreInclusive() {
        var whole = new Field.Numeric(true, 1.0, 10.0);
        assertThat(problem(whole, 1)).isNull();
        assertThat(problem(whole, 10)).isNull();
        assertThat(problem(whole, 0)).isEqualTo("must be at least 1");
        assertThat(problem(whole, 1.5)).isEqualTo("must be a whole number");
        assertThat(problem(new Field.Numeric(false, null, 0.5), 0.6)).isEqualTo("must be at most 0.5");
        assertThat(problem(new Field.Numeric(false, null, null), "1")).isEqualTo("must be a number");
    }

    @Test
    void aChoiceIsGivenByItsValue() {
        assertThat(problem(new Field.Select(CHOICES), "b")).isNull();
        assertThat(problem(new Field.Select(CHOICES), "Name")).isEqualTo("must be one of a, b, c");
        assertThat(problem(new Field.Toggle(), "true")).isEqualTo("must be true or false");
    }

    @Test
    void severalChoicesMustBeKnownDistinctAndWithinTheirCount() {
        var some = new Field.MultiSelect(CHOICES, 1L, 2L);
        assertThat(problem(some, List.of("a", "c"))).isNull();
        assertThat(problem(some, List.of())).isEqualTo("must have at least 1 items");
        assertThat(problem(some, List.of("a", "b", "c"))).isEqualTo("must have at most 2 items");
        assertThat(problem(some, List.of("a", "a"))).isEqualTo("has an item twice");
        assertThat(problem(some, List.of("z"))).contains("must be one of");
        assertThat(problem(some, "a")).isEqualTo("must be a list");
    }

    @Test
    void anUnknownTypeOrFormatTakesAnything() {
        assertThat(problem(new Field.Unknown(Json.object()), List.of(1))).isNull();
        assertThat(problem(new Field.Text(null, null, null, "colour"), "?")).isNull();
    }
}
