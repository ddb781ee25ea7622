package dev.reins.cli.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.terminal.keys.Input;
import dev.reins.terminal.keys.InputDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What a terminal sends. No control code gets into text, reads may be cut anywhere, and a pause frees the keyboard. */
public final class KeyFuzzer {
    private static final List<String> WORDS = List.of(
            "\033",
            "\033[",
            "\033O",
            "\033]",
            "\033P",
            "\033\\",
            "\007",
            "\033[200~",
            "\033[201~",
            "\033[I",
            "\033[O",
            "\033[M",
            "\033[[",
            "\033[27;5;",
            "\033[1;",
            "0",
            "1",
            "3",
            "9",
            "13",
            "27",
            "127",
            "155",
            "55357",
            "57414",
            "1114112",
            "99999999999",
            ";",
            ":",
            "u",
            "~",
            "A",
            "Z",
            "M",
            "<",
            "\r",
            "\n",
            "\t",
            "\177",
            "\003",
            "\u009b",
            "a",
            " ",
            "é",
            "🦊");

    private KeyFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        FuzzInput fuzz = new FuzzInput(input);
        String sent = fuzz.text(WORDS, 40);
        List<Input> whole = decode(List.of(sent));
        List<Input> cut = decode(fuzz.cut(sent));
        // Whether a line break or a tab is a key or pasted depends, by design, on what came in one read.
        assertThat(typed(cut)).isEqualTo(typed(whole));
        if (whole.stream().noneMatch(Input.Paste.class::isInstance)) {
            assertThat(keys(cut)).isEqualTo(keys(whole));
        }
    }

    private static List<Input> decode(List<String> reads) {
        List<Input> inputs = new ArrayList<>();
        InputDecoder decoder = new InputDecoder(inputs::add, focused -> {});
        reads.forEach(decoder::read);
        decoder.pause();
        assertThat(decoder.pauseMillis()).isZero();
        decoder.read("\003");
        assertThat(inputs.getLast()).isEqualTo(new Input.Key("ctrl+c"));
        for (Input each : inputs) {
            assertThat(textOf(each))
                    .doesNotContainPattern(each instanceof Input.Paste ? "[\\p{Cc}&&[^\t\n]]" : "\\p{Cc}");
        }
        return inputs;
    }

    private static String typed(List<Input> inputs) {
        return inputs.stream()
                .map(KeyFuzzer::textOf)
                .collect(Collectors.joining())
                .replaceAll("[\t\n]", "");
    }

    private static List<Input> keys(List<Input> inputs) {
        return inputs.stream().filter(Input.Key.class::isInstance).toList();
    }

    private static String textOf(Input input) {
        return switch (input) {
            case Input.Chars(String text) -> text;
            case Input.Paste(String text) -> text;
            default -> "";
        };
    }
}
