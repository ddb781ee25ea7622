package dev.reins.server.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class MarkdownTest {
    private static final List<String> PIECES = List.of(
            "word ",
            "\n",
            "\n",
            "\n\n",
            "\r\n",
            "- ",
            "1. ",
            "2",
            "  ",
            "    ",
            "> ",
            "# ",
            "===",
            "---",
            "```",
            "```js\n",
            "| a | b |\n",
            "|---|---|\n",
            "*",
            "**",
            "`",
            "[a]",
            "[a]: https://example.com\n",
            "[ ] ",
            "<b>",
            "😀");

    @Test
    void aTextThatGrowsLooksAsItWouldHaveAllAtOnce() {
        Random random = new Random(7);
        for (int round = 0; round < 300; round++) {
            IncrementalMarkdown growing = new IncrementalMarkdown();
            StringBuilder text = new StringBuilder();
            for (int i = 0; i < 40; i++) {
                text.append(PIECES.get(random.nextInt(PIECES.size())));
                assertThat(growing.render(text.toString()))
                        .as("%s", text)
                        .isEqualTo(IncrementalMarkdown.of(text.toString()));
            }
        }
    }

    @Test
    void aChunkIsPatchedInByItself() {
        IncrementalMarkdown markdown = new IncrementalMarkdown();
        String text = "A paragraph.\n\n".repeat(1000) + "The last";
        Json before = markdown.render(text);
        assertThat(ViewPatches.between(before, markdown.render(text + " words")))
                .hasToString("[\"a\",1001,{\"1000\":[\"a\",2,{\"1\":[\"+\",\" words\"]}]}]");
    }

    @Test
    void onlyAWebOrMailAddressBecomesALinkAndNoImageIsFetched() {
        for (String address : List.of(
                "javascript:alert(1)",
                "JaVaScRiPt:1",
                "java&#9;script:1",
                "data:text/html,x",
                "/api/stop",
                "//host/x",
                "file:///x")) {
            assertThat(IncrementalMarkdown.of("[a](" + address + ") ![b](" + address + ") <" + address + ">\n\n[c]: "
                                    + address + "\n\n[c]")
                            .toString())
                    .doesNotContain("\"href\"", "\"src\"");
        }
        assertThat(IncrementalMarkdown.of("![logo](https://example.com/a.png)"))
                .hasToString("[[\"p\",[\"a\",{\"href\":\"https://example.com/a.png\"},\"Image: \",\"logo\"]]]");
    }

    @Test
    void anEndlessParagraphIsCutIntoPiecesThatLoseNothing() {
        String text = "words 😀 ".repeat(20_000).strip();
        List<Json> blocks = IncrementalMarkdown.of(text).items();
        assertThat(blocks).hasSizeGreaterThan(5);
        assertThat(blocks.stream()
                        .flatMap(block -> block.items().stream().skip(1))
                        .map(piece -> piece.string(""))
                        .collect(Collectors.joining()))
                .isEqualTo(text);
    }

    @Test
    void deepNestingIsNoFailure() {
        for (String opener : List.of(">", "- ", "*a ", "[", "![")) {
            assertThat(IncrementalMarkdown.of(opener.repeat(20_000) + "end" + "a* ](b)".repeat(5000))
                            .toString())
                    .contains("end");
        }
    }
}
