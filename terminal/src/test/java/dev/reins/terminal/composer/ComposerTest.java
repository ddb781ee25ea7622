package dev.reins.terminal.composer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.store.history.PromptHistory;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.View;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ComposerTest {
    private final Composer composer = new Composer(List.of("Fix the build", "add a test", "fix the docs"));

    private String press(String... keys) {
        Stream.of(keys)
                .forEach(key ->
                        assertThat(composer.press(new Input.Key(key))).as(key).isTrue());
        return composer.editor().text();
    }

    private String type(String text) {
        composer.press(new Input.Chars(text));
        return composer.editor().text();
    }

    @Test
    void recallEndsAtTheDraftAsItWasLeft() {
        composer.press(new Input.Paste("x\n".repeat(50)));
        View draft = composer.view(60, 5);
        assertThat(press("up", "alt+up", "up")).isEqualTo("Fix the build");
        assertThat(composer.press(new Input.Key("up"))).isFalse();
        press("down", "alt+down", "down");
        assertThat(composer.view(60, 5)).isEqualTo(draft);
    }

    @Test
    void upRecallsOnlyFromTheFirstRow() {
        composer.editor().set("one\ntwo");
        assertThat(press("up")).isEqualTo("one\ntwo");
        assertThat(press("up")).isEqualTo("fix the docs");
    }

    @Test
    void whatIsSubmittedIsRecalledOnceAndTheOriginalStays() {
        press("up");
        type("!");
        assertThat(composer.submit()).isEqualTo("fix the docs!");
        assertThat(composer.submit()).isEmpty();
        press("up");
        composer.submit();
        assertThat(press("up", "up")).isEqualTo("fix the docs");
    }

    @Test
    void aSearchGoesBackwardsAndEnterKeepsTheMatchWithoutSubmitting() {
        press("ctrl+r");
        assertThat(type("fix")).isEqualTo("fix the docs");
        assertThat(press("ctrl+r")).isEqualTo("Fix the build");
        type("z");
        assertThat(composer.view(40, 3).rows())
                .extracting(Line::text)
                .containsExactly("Fix the build", "no match: fixz");
        assertThat(press("enter")).isEqualTo("Fix the build");
        assertThat(composer.isSearching()).isFalse();
    }

    @Test
    void escEndsASearchAndBringsTheDraftBack() {
        type("draft");
        press("ctrl+r");
        assertThat(type("test")).isEqualTo("add a test");
        assertThat(press("esc")).isEqualTo("draft");
        assertThat(composer.isSearching()).isFalse();
    }

    @Test
    void onlyTheLatestPromptsAreKeptForRecall() {
        for (int i = 0; i < PromptHistory.MAX_PROMPTS; i++) {
            composer.editor().set("prompt " + i);
            composer.submit();
        }
        assertThat(press("up ".repeat(PromptHistory.MAX_PROMPTS).split(" "))).isEqualTo("prompt 0");
        assertThat(composer.press(new Input.Key("up"))).isFalse();
    }
}
