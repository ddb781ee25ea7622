package dev.reins.terminal.composer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.View;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextEditorTest {
    private static final String LONG = "line\n".repeat(120);

    private final TextEditor editor = new TextEditor();

    private void press(String keys) {
        Stream.of(keys.split(" ", -1)).forEach(key -> editor.press(new Input.Key(key)));
    }

    private List<String> rows(int width, int maxRows) {
        return editor.view(width, maxRows).rows().stream().map(Line::text).toList();
    }

    /** A bar is the caret, and a pilcrow a line break. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            a👩‍👩‍👧|b, backspace, a|b
            |🇩🇪🇫🇷, delete, |🇫🇷
            one¶tw|o, ctrl+a, one¶|two
            o|ne¶two, ctrl+e, one|¶two
            a/b c/d|, ctrl+w, a/b |
            a/b c/d|, alt+backspace, a/b c/|
            |one two, alt+d, | two
            one two|, alt+b ctrl+left alt+f, one| two
            one| two¶x, ctrl+k ctrl+k, one|x
            x¶one| two, ctrl+u ctrl+u, x| two
            one two|, ctrl+w ctrl+w ctrl+y ctrl+y, one twoone two|
            a漢|, ctrl+t, 漢a|
            a|bc, ctrl+t, ba|c
            a|, alt+enter shift+enter ctrl+j, a¶¶¶|
            one| two, ctrl+k ctrl+h ctrl+_ ctrl+/, one| two
            abcd|¶a¶漢字字, down down, abcd¶a¶漢字|字
            |, backspace delete ctrl+t ctrl+w ctrl+k ctrl+u ctrl+y left right, |
            """)
    void theLineEditingKeysDoWhatTheyDoInAShell(String before, String keys, String after) {
        editor.set(before.replace("|", "").replace('¶', '\n'));
        editor.replace(before.indexOf('|'), before.indexOf('|'), "");
        press(keys);
        assertThat(new StringBuilder(editor.text().replace('\n', '¶')).insert(editor.caret(), '|'))
                .hasToString(after);
    }

    @ParameterizedTest
    @ValueSource(strings = {"enter", "tab", "esc", "up", "down", "alt+up", "ctrl+r", "pageup"})
    void keysThatAreNotItsOwnAreLeftAlone(String key) {
        editor.set("text");
        assertThat(editor.press(new Input.Key(key))).isFalse();
        assertThat(editor.text()).isEqualTo("text");
    }

    @Test
    void typingIsUndoneAWordAtATime() {
        "one two".chars().forEach(typed -> editor.press(new Input.Chars(Character.toString(typed))));
        press("ctrl+_");
        assertThat(editor.text()).isEqualTo("one");
    }

    @Test
    void theViewWrapsAtWordsAndScrollsToTheCaret() {
        editor.set("one two three 漢字");
        assertThat(editor.view(8, 2)).isEqualTo(new View(List.of(Line.of("three "), Line.of("漢字")), 1, 4));
        press("up up");
        assertThat(rows(8, 2)).containsExactly("one two ", "three ");
    }

    @Test
    void aLargePasteIsOneUnitUntilItIsOpened() {
        editor.press(new Input.Paste(LONG));
        assertThat(rows(60, 3)).containsExactly("[Pasted 120 lines · alt+o opens]");
        assertThat(editor.text()).isEqualTo(LONG);
        press("left");
        assertThat(editor.caret()).isZero();
        press("delete");
        assertThat(editor.text()).isEmpty();
        press("ctrl+_");
        assertThat(rows(60, 3)).hasSize(1);
        press("alt+o");
        assertThat(rows(60, 3)).containsExactly("line", "line", "line");
    }

    @Test
    void afterAnyEditsTheRowsFitAndAreThoseOfAFreshLayout() {
        List<String> keys =
                List.of(("left left right up down home end backspace delete ctrl+w ctrl+k ctrl+y ctrl+t ctrl+_ ctrl+_"
                                + " alt+b alt+f alt+o ctrl+j")
                        .split(" ", -1));
        List<String> texts =
                List.of("a", " ", "word ", "unbreakable", "漢", "\u0301", "🇩", "\u200D", "👩", "\t", "x\n".repeat(11));
        Random random = new Random(3);
        for (int round = 0; round < 300; round++) {
            editor.buffer().reset(new TextBuffer.BufferState("", 0, List.of()));
            int width = 3 + random.nextInt(45);
            for (int step = 0; step < 60; step++) {
                String text = texts.get(random.nextInt(texts.size()));
                editor.press(
                        random.nextBoolean()
                                ? new Input.Key(keys.get(random.nextInt(keys.size())))
                                : text.contains("\n") || text.equals("\t")
                                        ? new Input.Paste(text)
                                        : new Input.Chars(text));
                TextEditor fresh = new TextEditor();
                fresh.buffer().reset(editor.buffer().state());
                View view = editor.view(width, 10_000);
                assertThat(view).as("round %d, step %d", round, step).isEqualTo(fresh.view(width, 10_000));
                assertThat(view.rows()).allMatch(row -> row.width() <= width);
            }
        }
    }

    /** Laying out all of the draft for each key would outlast the tests' time limit. */
    @Test
    void aKeyInAHugeDraftCostsOnlyTheRowsAroundIt() {
        editor.set("naïve 😀 ".repeat(120_000));
        for (int i = 0; i < 2000; i++) {
            editor.press(new Input.Chars("x"));
            assertThat(rows(80, 5).getLast()).endsWith("x");
        }
    }
}
