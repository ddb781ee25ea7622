package dev.reins.cli.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.cli.console.SafeText;
import dev.reins.present.wording.Escapes;
import dev.reins.terminal.markdown.MarkdownStream;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.tools.CommandOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** An agent's text on its ways to a terminal. No control code survives any of them, however the text is cut. */
public final class ControlCodeFuzzer {
    static final List<String> WORDS = List.of(
            "\033",
            "\033[",
            "\033]",
            "\033P",
            "\033\\",
            "\007",
            "\u009b",
            "\u009d",
            "\u009c",
            "\r",
            "\n",
            "\n\n",
            "\t",
            "\b",
            "\177",
            "0",
            "1",
            "38;5;",
            "48;2;",
            "99999999999",
            ";",
            ":",
            "m",
            "K",
            "A",
            "G",
            "C",
            "a",
            "word ",
            "  ",
            "森",
            "🦊",
            "\u0301",
            "\u200d",
            "&#27;",
            "&#x9b;",
            "```",
            "```java\n",
            "`",
            "**",
            "# ",
            "> ",
            "- ",
            "1. ",
            "|",
            "|a|b|\n|-|-|\n",
            "[a](",
            ")",
            "![",
            "]",
            "<",
            ">",
            "http://a",
            "\\",
            "---",
            "- [x] ");
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\t\n]]");

    private ControlCodeFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        FuzzInput fuzz = new FuzzInput(input);
        int width = 1 + fuzz.below(100);
        String text = fuzz.text(WORDS, 60);

        Escapes escapes = new Escapes();
        StringBuilder stripped = new StringBuilder();
        CommandOutput output = new CommandOutput(5);
        MarkdownStream markdown = new MarkdownStream();
        List<Line> shown = new ArrayList<>();
        for (String chunk : fuzz.cut(text)) {
            escapes.strip(chunk, stripped);
            output.append(chunk);
            markdown.append(chunk);
            shown.addAll(markdown.take(width));
            shown.addAll(markdown.preview(width));
        }
        shown.addAll(markdown.finish(width));
        shown.addAll(output.lines());

        assertThat(stripped.toString()).isEqualTo(Escapes.strip(text)).doesNotContainPattern(CONTROL);
        assertThat(output.lines()).isEqualTo(CommandOutput.of(text, 5).lines());
        assertThat(SafeText.text(text) + SafeText.message(text)).doesNotContainPattern(CONTROL);
        shown.forEach(line -> assertThat(line.text()).doesNotContain("\n").doesNotContainPattern(CONTROL));
    }
}
