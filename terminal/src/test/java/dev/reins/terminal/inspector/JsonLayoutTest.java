package dev.reins.terminal.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.present.wording.HiddenText;
import dev.reins.terminal.text.Line;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JsonLayoutTest {
    private static final List<String> PIECES = List.of(
            "a", "word", "\n", "\"", "\\", "{", "],", ":", "漢", "😀", "e\u0301", "\u0301", "\u202e", "\u0600", "\u009b",
            "\033");

    private static List<Line> rows(String text, int width) {
        JsonLayout layout = new JsonLayout(text, true, width);
        return IntStream.range(0, layout.rowsUpTo(Integer.MAX_VALUE))
                .mapToObj(layout::line)
                .toList();
    }

    private static String text(Random random) {
        return random.ints(random.nextInt(12), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining());
    }

    private static Json value(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 2 : 5)) {
            case 0 -> Json.of(text(random));
            case 1 -> Json.of(random.nextInt());
            case 2 ->
                Json.of(IntStream.range(0, random.nextInt(4))
                        .mapToObj(_ -> value(random, depth - 1))
                        .toList());
            default -> Json.object(text(random), value(random, depth - 1), "k", value(random, depth - 1));
        };
    }

    @Test
    void atAnyWidthTheRowsFitAndHoldEveryCharacter() {
        Random random = new Random(6);
        for (int i = 0; i < 2000; i++) {
            String text = value(random, 4).toString();
            int width = 16 + random.nextInt(80);
            List<Line> rows = rows(text, width);

            rows.forEach(row -> assertThat(row.width()).as(row.text()).isLessThanOrEqualTo(width));
            assertThat(rows.stream()
                            .map(Line::text)
                            .collect(Collectors.joining())
                            .replace(" ", ""))
                    .isEqualTo(HiddenText.characters(text));
        }
    }

    @Test
    void spellingsAndRepeatedKeysStayAndWhatFitsIsOnOneRow() {
        String text = "{ \"a\" :1.0,\"a\":[1e3, {}],\"text\":\"\\u0041 first line\\nsecond line\"}";

        assertThat(rows(text, 40))
                .extracting(Line::text)
                .containsExactly(
                        "{",
                        "  \"a\": 1.0,",
                        "  \"a\": [1e3, {}],",
                        "  \"text\": \"\\u0041 first line\\n",
                        "    second line\"",
                        "}");
    }
}
