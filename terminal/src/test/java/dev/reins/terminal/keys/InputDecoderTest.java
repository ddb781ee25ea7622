package dev.reins.terminal.keys;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InputDecoderTest {
    private static final Input ENTER = new Input.Key("enter");

    private final List<Input> inputs = new ArrayList<>();
    private final List<Boolean> focus = new ArrayList<>();
    private final InputDecoder decoder = new InputDecoder(inputs::add, focus::add);

    /** The reads come without a pause, and one follows them. An {@code E} with a caret before it is an escape. */
    private List<Input> decode(String... reads) {
        inputs.clear();
        for (String read : reads) {
            decoder.read(read.replace("^E", "\033"));
        }
        if (decoder.pauseMillis() > 0) {
            decoder.pause();
        }
        return List.copyOf(inputs);
    }

    private static String[] singly(String text) {
        return text.replace("^E", "\033").chars().mapToObj(Character::toString).toArray(String[]::new);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            ^E, esc
            ^E[A, up
            ^EOB, down
            ^E[1;5C, ctrl+right
            ^E[1;3A, alt+up
            ^E^E[A, alt+up
            ^E[Z, shift+tab
            ^E[3~, delete
            ^E[1~, home
            ^E[6;2~, shift+pagedown
            ^Eb, alt+b
            ^EB, alt+shift+b
            ^E[, alt+[
            ^E[27u, esc
            ^E[13;2u, shift+enter
            ^E[27;2;13~, shift+enter
            ^E[99;5u, ctrl+c
            ^E[99;197u, ctrl+c
            ^E[27;5;99~, ctrl+c
            ^E[1089::99;5u, ctrl+c
            ^E[45:95;6u, ctrl+_
            ^E[27;6;95~, ctrl+_
            ^E[127;3u, alt+backspace
            ^E[32;5u, ctrl+space
            ^E[57414u, enter
            ^E[57419u, up
            """)
    void everyFormOfAKeyHasOneNameHoweverItIsSplit(String sent, String name) {
        assertThat(decode(sent)).containsExactly(new Input.Key(name));
        assertThat(decode(singly(sent))).containsExactly(new Input.Key(name));
    }

    @Test
    void controlCodesAreKeys() {
        assertThat(decode("\1\37\177\0\b^E\r\n"))
                .isEqualTo(Stream.of("ctrl+a", "ctrl+_", "backspace", "ctrl+space", "ctrl+h", "alt+enter", "ctrl+j")
                        .map(Input.Key::new)
                        .toList());
    }

    @Test
    void aShiftedCharacterIsTextInEveryForm() {
        assertThat(decode("^E[27;2;65~^E[97;2u^E[32;2u^E[57400u"))
                .isEqualTo(Stream.of("A", "A", " ", "1").map(Input.Chars::new).toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "^E[?62;4c",
                "^E[12;40R",
                "^E[?1u",
                "^E[?2026;2$y",
                "^E[<0;3;4M",
                "^E[M !!",
                "^E[15~",
                "^EOP",
                "^E[[A",
                "^E[201~",
                "^E]11;rgb:00/00/00\007",
                "^E]11;rgb:00/00/00^E\\",
                "^EP>|tmux 3.3a^E\\",
                "^E_Gi=1;OK^E\\",
                "^E[99;5:3u",
                "^E[99;9u",
                "^E[57441;2u",
                "^E[99999999999u"
            })
    void whatIsNoKeyIsSwallowedWhole(String sent) {
        assertThat(decode(sent + "x")).containsExactly(new Input.Chars("x"));
        assertThat(decode(singly(sent + "x"))).containsExactly(new Input.Chars("x"));
    }

    @Test
    void focusReportsAreNoInput() {
        assertThat(decode("^E[I^E[O")).isEmpty();
        assertThat(focus).containsExactly(true, false);
    }

    @Test
    void typingIsPassedOnWithoutAWait() {
        decoder.read("a\uD83D");
        decoder.read("\uDE00");
        assertThat(inputs).containsExactly(new Input.Chars("a"), new Input.Chars("😀"));
        assertThat(decoder.pauseMillis()).isZero();
    }

    @Test
    void aBracketedPasteLosesItsControlCodesAndKeepsItsLines() {
        String sent = "^E[200~a\r\nb\rc\t^E[31md\3\u009b^E]0;t\007\r^E[201~\r";
        assertThat(decode(sent)).containsExactly(new Input.Paste("a\nb\nc\td\n"), ENTER);
        assertThat(decode(singly(sent))).containsExactly(new Input.Paste("a\nb\nc\td\n"), ENTER);
    }

    @Test
    void aPasteWhoseEndIsLostGivesTheKeyboardBack() {
        assertThat(decode("^E[200~a\r")).containsExactly(new Input.Paste("a\n"));
        assertThat(decode("\r")).containsExactly(ENTER);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"a\rb", "a\rb\r", "a\nb\n", "a\r\nb\r\n", "\ra", "a\r\r", "\r\r", "a\r\tb\r", "a\r^E[1mb\3\r"})
    void linesWithoutBracketsAreAPasteWhereverTheReadsEnd(String pattern) {
        String sent = pattern.replace("^E", "\033");
        for (int cut = 0; cut < sent.length(); cut++) {
            StringBuilder text = new StringBuilder();
            for (Input input : decode(sent.substring(0, cut), sent.substring(cut))) {
                assertThat(input).isNotInstanceOf(Input.Key.class);
                text.append(input instanceof Input.Paste(String pasted) ? pasted : ((Input.Chars) input).text());
            }
            assertThat(text).hasToString(sent.replaceAll("\r\n?", "\n").replaceAll("\033\\[1m|\3", ""));
        }
    }

    @Test
    void oneLineAndItsEnterAreTyping() {
        assertThat(decode("hello\r")).containsExactly(new Input.Chars("hello"), ENTER);
        assertThat(decode("hello\t")).containsExactly(new Input.Chars("hello"), new Input.Key("tab"));
        assertThat(decode("a\tb\r")).containsExactly(new Input.Paste("a\tb"), ENTER);
        assertThat(decode("\r^E[B\r")).containsExactly(ENTER, new Input.Key("down"), ENTER);
    }

    @Test
    void noNoiseBringsAControlCodeIntoText() {
        Random random = new Random(2);
        String alphabet = "\033\033\033[[O]P;:0123~uAM\\\r\n\t\7\u009bé";
        for (int round = 0; round < 5000; round++) {
            StringBuilder noise = new StringBuilder();
            random.ints(12, 0, alphabet.length()).forEach(index -> noise.append(alphabet.charAt(index)));
            for (Input input : decode(noise.toString())) {
                assertThat(input.toString())
                        .doesNotContainPattern(input instanceof Input.Paste ? "[\\p{Cc}&&[^\t\n]]" : "\\p{Cc}");
            }
            assertThat(decode("x")).containsExactly(new Input.Chars("x"));
        }
    }

    @Test
    void aReadMayEndWithinTheCharacterAfterAlt() {
        assertThat(decode(singly("^E🦊a"))).isEqualTo(decode("^E🦊a")).endsWith(new Input.Chars("a"));
    }
}
