package dev.reins.terminal.markdown;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.terminal.text.Colour;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkdownStreamTest {
    private static final List<String> FRAGMENTS = List.of(
            "\n",
            "\n",
            "\n",
            "\n\n",
            "\r\n",
            "word ",
            "a few more words ",
            "# ",
            "- ",
            "  ",
            "    ",
            "1. ",
            "12) ",
            "> ",
            "**",
            "*",
            "_",
            "`",
            "\n```java\n",
            "\n```\n",
            "~~~",
            "/* ",
            "*/",
            "\"",
            "| a | b |\n",
            "|---|--:|\n",
            "---",
            "===",
            "[",
            "](http://x)",
            "[ ] ",
            "\t",
            "\033[31m",
            "\033]0;title\007",
            "日本語",
            "👩‍💻",
            "<br>",
            "\\",
            "\n```js\n`${");

    private static List<String> texts(List<Line> lines) {
        return lines.stream().map(Line::text).toList();
    }

    private static String shown(String markdown, int width) {
        return String.join("\n", texts(MarkdownStream.render(markdown, width))) + "\n";
    }

    private static Style styleOf(List<Line> lines, String text) {
        return lines.stream()
                .flatMap(line -> line.spans().stream())
                .filter(span -> span.text().contains(text))
                .findFirst()
                .orElseThrow()
                .style();
    }

    @Test
    void anyChunksGiveTheSameLines() {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            StringBuilder text = new StringBuilder();
            for (int i = 0; i < 60; i++) {
                String fragment = FRAGMENTS.get(random.nextInt(FRAGMENTS.size()));
                text.append(random.nextInt(1000) == 0 ? "long ".repeat(1000) : fragment);
            }
            int width = 10 + random.nextInt(100);
            MarkdownStream stream = new MarkdownStream();
            List<Line> lines = new ArrayList<>();
            for (int from = 0; from < text.length(); ) {
                int end = Math.min(text.length(), from + 1 + random.nextInt(Math.max(12, text.length() / 40)));
                stream.append(text.substring(from, end));
                lines.addAll(random.nextBoolean() ? stream.take(width) : List.of());
                stream.preview(width);
                from = end;
            }
            lines.addAll(stream.finish(width));
            assertThat(lines).as("seed %d", seed).isEqualTo(MarkdownStream.render(text, width));
        }
    }

    @Test
    void everyWordIsShownOnceAndInOrder() {
        for (int seed = 0; seed < 500; seed++) {
            Random random = new Random(seed);
            StringBuilder text = new StringBuilder();
            List<String> words = new ArrayList<>();
            for (int i = 0; i < 80; i++) {
                if (random.nextInt(3) == 0) {
                    words.add("W" + i + "w");
                    text.append(words.getLast());
                }
                String fragment = FRAGMENTS.get(random.nextInt(FRAGMENTS.size()));
                text.append(fragment);
            }
            Stream<String> found = Pattern.compile("W\\d+w")
                    .matcher(shown(text.toString(), 200))
                    .results()
                    .map(MatchResult::group);
            assertThat(found).as("seed %d: %s", seed, text).containsExactlyElementsOf(words);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"|line %d", "|%d. item", "|- item %d", "|> quote %d", "```java\n|int a%d;", "|    code %d"})
    void linesOfALongBlockFinishAsTheyComeAtAnyWidth(String shape) {
        int bar = shape.indexOf('|');
        MarkdownStream stream = new MarkdownStream();
        stream.append(shape.substring(0, bar));
        stream.take(80);
        List<String> numbers = new ArrayList<>();
        for (int i = 1; i <= 300; i++) {
            stream.append(shape.substring(bar + 1).formatted(i) + "\n");
            stream.take(20 + i % 70).forEach(line -> numbers.add(line.text().replaceAll("\\D", "")));
            assertThat(numbers.size()).isBetween(i - 1, i);
        }
        stream.finish(40).forEach(line -> numbers.add(line.text().replaceAll("\\D", "")));
        assertThat(numbers)
                .isEqualTo(IntStream.rangeClosed(1, 300)
                        .mapToObj(Integer::toString)
                        .toList());
    }

    @Test
    void blocksKeepTheirShape() {
        assertThat(shown("""
                Title
                =====
                See [the docs](https://a.b) or <https://c.d>.
                ## Steps


                1. one that is long enough to be wrapped here
                   - [x] done
                   - [ ] open
                     still open

                   after
                1. two
                   ```sh
                   make all

                     install
                   ```

                > quoted
                lazily
                >
                > - inside

                ***
                [ref]: https://e.f
                """, 40)).isEqualTo("""
                Title
                See the docs (https://a.b) or
                https://c.d.

                Steps

                1. one that is long enough to be wrapped
                   here
                   ✓ done
                   ☐ open
                     still open

                   after
                2. two
                ─── sh
                make all

                  install
                ───

                │ quoted
                │ lazily
                │
                │ ◦ inside

                ────────────────────────────────────────
                [ref]: https://e.f
                """);
    }

    @Test
    void emphasisMaySpanLines() {
        List<Line> lines = MarkdownStream.render("a **bold\nstill** `code` ~~gone~~ *it*", 80);
        assertThat(texts(lines)).containsExactly("a bold", "still code gone it");
        assertThat(styleOf(lines, "still").bold()).isTrue();
        assertThat(styleOf(lines, "code")).isEqualTo(Style.ACCENT);
        assertThat(styleOf(lines, "gone").struck()).isTrue();
    }

    @Test
    void highlightingCarriesAcrossLines() {
        List<Line> lines = MarkdownStream.render("```java\n/* one\n\nreturn two */\nreturn \"three\";\n```", 80);
        assertThat(styleOf(lines, "return two")).isEqualTo(Style.MUTED);
        assertThat(lines.get(4).spans().getFirst().style().colour()).isEqualTo(Colour.MAGENTA);
        assertThat(styleOf(lines, "three")).isEqualTo(Style.GOOD);
    }

    @ParameterizedTest
    @ValueSource(ints = {30, 3000})
    void codeIsNeverWrappedOrIndented(int words) {
        String command = "echo" + " word".repeat(words);
        assertThat(texts(MarkdownStream.render("- run\n  ```\n  " + command + "\n  ```", 40)))
                .containsExactly("• run", "───", command, "───");
    }

    @Test
    void anEndlessLineFinishesEarlyAndIsWrappedWithoutASeam() {
        String text = "some words. ".repeat(2000).strip();
        MarkdownStream stream = new MarkdownStream();
        stream.append(text);
        List<Line> lines = new ArrayList<>(stream.take(200));
        assertThat(lines).hasSizeGreaterThan(190);
        lines.addAll(stream.finish(200));
        assertThat(texts(lines)).isEqualTo(texts(Line.of(text).wrap(100)));
    }

    @Test
    void aTableIsHeldUntilItEndsAndThenFitted() {
        MarkdownStream stream = new MarkdownStream();
        stream.append("Sizes:\n| Name | Size |\n|---|--:|\n| 日本 | 1 |\n| a long name to wrap | 200 |\n");
        assertThat(texts(stream.take(80))).containsExactly("Sizes:");
        assertThat(texts(stream.preview(80))).contains("a long name to wrap │  200");
        stream.append("\n");
        assertThat(texts(stream.take(20)))
                .containsExactly(
                        "Name          │ Size",
                        "──────────────┼─────",
                        "日本          │    1",
                        "──────────────┼─────",
                        "a long name   │  200",
                        "to wrap       │     ");
    }

    @Test
    void aTableTooWideForColumnsBecomesFields() {
        assertThat(shown("First thing|Second thing|Third\n-|-|-\nalpha|beta|gamma|delta\n", 20))
                .isEqualTo("First thing: alpha\nSecond thing: beta\nThird: gamma|delta\n");
    }

    @Test
    void aLongTableIsPrintedInAlignedParts() {
        MarkdownStream stream = new MarkdownStream();
        stream.append("| number | b |\n|---|---|\n");
        IntStream.range(0, 350).forEach(i -> stream.append("| " + i + " | x |\n"));
        List<Line> lines = new ArrayList<>(stream.take(80));
        assertThat(lines).hasSizeGreaterThan(250);
        lines.addAll(stream.finish(80));
        assertThat(texts(lines.subList(2, lines.size())))
                .isEqualTo(
                        IntStream.range(0, 350).mapToObj("%-6d │ x"::formatted).toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"[", "> ", "- ", "*a **b ", "![[", "`a``", "<a ", "[a](", "1. > "})
    void hostileTextEndsWithinTheWidth(String unit) {
        List<Line> lines = MarkdownStream.render(unit.repeat(5000) + "x\n" + unit.repeat(100) + "end", 60);
        assertThat(lines).allMatch(line -> line.width() <= 60);
        assertThat(String.join("", texts(lines))).endsWith("end");
    }

    @Test
    void escapeSequencesAreDroppedWholeEvenWhenSplit() {
        MarkdownStream stream = new MarkdownStream();
        "a\033[2J\033[?1049hb\033]52;c;eA==\007c\033Pq#0\033\\d\u009b31me\033(0\007\0f\033]never closed\ng"
                .chars()
                .forEach(next -> stream.append(Character.toString(next)));
        assertThat(texts(stream.finish(80))).containsExactly("abcdef", "g");
    }
}
