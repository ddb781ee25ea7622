package dev.reins.terminal.dialog;

import static dev.reins.terminal.dialog.DialogUser.colours;
import static dev.reins.terminal.dialog.DialogUser.field;
import static dev.reins.terminal.dialog.DialogUser.form;
import static dev.reins.terminal.dialog.DialogUser.press;
import static dev.reins.terminal.dialog.DialogUser.see;
import static dev.reins.terminal.dialog.DialogUser.text;
import static dev.reins.terminal.dialog.DialogUser.type;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Field;
import dev.reins.client.model.Question;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FormTest {
    private static final Field.Text ANY = new Field.Text(null, null, null, null);

    private final List<Answer> told = new ArrayList<>();
    private final List<Object> words = new ArrayList<>();
    private Question.Form form;

    private Dialog dialog(Field... fields) {
        form = form(fields);
        return QuestionDialogs.of(
                form,
                "claude",
                Path.of("/workspace"),
                QuestionDialogs.SavableRules.NONE,
                told::add,
                DialogUser.wordsInto(words::add),
                _ -> {});
    }

    private Dialog everyType() {
        return dialog(
                field("name", true, null, ANY),
                field("age", true, 7, new Field.Numeric(true, 1.0, 99.0)),
                field("sure", false, null, new Field.Toggle()),
                field("colour", false, "b", new Field.Select(colours())),
                field("more", true, null, new Field.MultiSelect(colours(), 1L, null)),
                field("note", false, "none", ANY));
    }

    private String sent() {
        assertThat(told).hasSize(1);
        return form.complete(((Answer.Accept) told.getFirst()).values())
                .toString()
                .replace('"', '\'');
    }

    @Test
    void everyTypeIsAskedCheckedAndReviewed() {
        Dialog dialog = everyType();
        press(dialog, "ctrl+x");
        assertThat(see(dialog)).contains("name · 1 of 6", "is required");
        type(dialog, "Ada");
        press(dialog, "enter");
        type(dialog, "00");
        press(dialog, "enter");
        assertThat(see(dialog)).contains("A whole number, 1 to 99", "› 700", "must be at most 99");
        press(dialog, "backspace", "enter", "enter", "enter", "enter");
        assertThat(see(dialog)).contains("more · 5 of 6", "at least 1 items");
        type(dialog, " ");
        assertThat(see(dialog)).contains("[x] Red", "[ ] Blue");
        press(dialog, "enter", "ctrl+x");
        assertThat(see(dialog))
                .contains("  name    Ada\n", "  sure    No\n", "  colour  Blue\n", "  note    (skipped)\n");
        assertThat(told).isEmpty();
        press(dialog, "enter", "enter");
        assertThat(sent()).isEqualTo("{'name':'Ada','age':70,'sure':false,'colour':'b','more':['r']}");
    }

    @Test
    void goingBackKeepsWhatWasEntered() {
        Dialog dialog =
                dialog(field("Colour", false, null, new Field.Select(colours())), field("Other", false, null, ANY));
        press(dialog, "down", "enter");
        type(dialog, "teal");
        press(dialog, "enter", "shift+tab", "shift+tab", "shift+tab");
        assertThat(see(dialog)).isEqualTo("""
                Colour · 1 of 2 · optional
                claude asks: Which colour?

                  1. Red   Warm
                › 2. Blue  Cool

                Enter next · Ctrl+X skip · Ctrl+D decline · Esc cancel
                """);
        press(dialog, "ctrl+x", "enter", "enter");
        assertThat(sent()).isEqualTo("{'Other':'teal'}");
    }

    @Test
    void whatIsEnteredIsSentAsItIs() {
        Field.Numeric whole = new Field.Numeric(true, null, null);
        Dialog dialog = dialog(
                field("day", false, null, new Field.Text(null, null, null, "date")),
                field("id", false, null, whole),
                field("none", false, null, new Field.MultiSelect(colours(), null, null)),
                field("lines", false, "a\r\nb\n", ANY),
                field("separator", false, null, ANY),
                field("cleared", false, "x", ANY),
                field("other", false, "12", new Field.Unknown(Json.object())));
        type(dialog, "2030-02-31");
        press(dialog, "enter");
        assertThat(see(dialog)).contains("must be a valid date");
        press(dialog, "backspace", "backspace");
        type(dialog, "28 ");
        press(dialog, "enter");
        type(dialog, "12345678901234567890.5");
        press(dialog, "enter");
        assertThat(see(dialog)).contains("must be a whole number");
        press(dialog, "backspace", "backspace", "enter", "enter", "enter");
        type(dialog, " ");
        press(dialog, "enter", "backspace", "enter", "enter", "enter");
        assertThat(sent())
                .isEqualTo("{'day':'2030-02-28','id':12345678901234567890,'none':[],'lines':'a\\r\\nb\\n',"
                        + "'separator':' ','cleared':'','other':'12'}");
    }

    @Test
    void aNumberTooLargeToWriteOutIsRefused() {
        Dialog dialog = dialog(field("id", true, null, new Field.Numeric(true, null, null)));
        for (String typed : List.of("1e999999999", "1e-999999999", "9".repeat(100_000), "0x10")) {
            dialog.reply(typed);
            assertThat(text(dialog.ask())).contains("must be a whole number");
        }
        List.of("1e3", "1").forEach(dialog::reply);
        assertThat(sent()).isEqualTo("{'id':1000}");
    }

    @Test
    void aFormCanBeDeclinedOrCancelledAtAnyStep() {
        press(everyType(), "ctrl+d", "esc");
        press(everyType(), "esc");
        press(dialog(field("note", false, null, ANY)), "enter", "ctrl+d");
        assertThat(told).containsExactly(Answer.decline(), Answer.cancel(), Answer.decline());
    }

    @Test
    void aFormWithoutFieldsStartsOnCancel() {
        press(dialog(), "enter");
        assertThat(told).containsExactly(Answer.cancel());
    }

    @Test
    void lineByLineHasTheSamePowers() {
        Dialog dialog = everyType();
        List.of("Bob", "/back", "Ada", "many").forEach(dialog::reply);
        assertThat(text(dialog.ask())).contains("must be a whole number", "An empty line keeps 7.");
        List.of("", "yes", "1", "1 3", "2, 1", "/skip").forEach(dialog::reply);
        assertThat(text(dialog.ask())).contains("Review your answers", "1. Submit");
        dialog.reply("1");
        assertThat(sent()).isEqualTo("{'name':'Ada','age':7,'sure':true,'colour':'r','more':['b','r']}");
    }

    @Test
    void emptyLinesAloneNeverSubmit() {
        Dialog dialog = dialog(field("sure", true, true, new Field.Toggle()));
        List.of("", "", "").forEach(dialog::reply);
        everyType().reply("");
        assertThat(told).containsExactly(Answer.cancel(), Answer.cancel());
    }

    @Test
    void aNumberPicksAChoiceAndThenSubmits() {
        Dialog dialog = dialog(field("colour", true, null, new Field.Select(colours())));
        type(dialog, "2");
        assertThat(see(dialog)).contains("1. Red", "› 2. Blue");
        dialog.typingPaused();
        dialog.typingPaused();
        assertThat(told).isEmpty();
        type(dialog, "1");
        dialog.typingPaused();
        assertThat(sent()).isEqualTo("{'colour':'b'}");
    }

    @Test
    void wordsThatFitNoChoiceAreKeptAndThoseAtTheReviewDecline() {
        Dialog dialog = dialog(field("colour", true, null, new Field.Select(colours())));
        type(dialog, "2 greens");
        dialog.typingPaused();
        press(dialog, "enter", "esc");
        Dialog consent = dialog();
        type(consent, "not now");
        press(consent, "enter");
        assertThat(consent.isDone()).isTrue();
        assertThat(words).containsExactly("kept: 2 greens", "declined: not now");
    }
}
