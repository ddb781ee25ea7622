package dev.reins.terminal.dialog;

import static dev.reins.terminal.dialog.DialogUser.command;
import static dev.reins.terminal.dialog.DialogUser.field;
import static dev.reins.terminal.dialog.DialogUser.form;
import static dev.reins.terminal.dialog.DialogUser.lines;
import static dev.reins.terminal.dialog.DialogUser.press;
import static dev.reins.terminal.dialog.DialogUser.see;
import static dev.reins.terminal.dialog.DialogUser.type;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.model.Choice;
import dev.reins.client.model.Field;
import dev.reins.client.model.Question;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.View;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DialogsTest {
    private final List<Object> told = new ArrayList<>();

    @Test
    void aConfirmationSaysYesOnlyWhenYesIsChosen() {
        Supplier<Dialog> confirm = () -> ChoiceDialog.confirm("Delete?", lines(100), "Delete", told::add);
        press(confirm.get(), "enter");
        press(confirm.get(), "up", "esc");
        confirm.get().reply("");
        press(confirm.get(), "up", "enter", "enter");
        assertThat(told).containsExactly(false, false, false, true);
    }

    @Test
    void aPagerScrollsAndAsksForLinesOncePerWidth() {
        Pager pager = new Pager(
                "Details",
                width -> {
                    told.add(width);
                    return lines(100);
                },
                false);
        assertThat(see(pager, 60, 5)).contains("line 3\n1–3 of 100");
        type(pager, " ");
        press(pager, "down");
        assertThat(see(pager, 60, 5)).contains("5–7 of 100");
        press(pager, "end", "pageup");
        assertThat(see(pager, 70, 5)).contains("95–97 of 100");
        press(pager, "home");
        assertThat(see(pager, 70, 5)).contains("1–3 of 100");
        assertThat(told).containsExactly(60, 70);
        type(pager, "q");
        assertThat(pager.isDone()).isTrue();
    }

    @Test
    void aPagerFollowsTheEndUntilItIsScrolledUp() {
        AtomicInteger count = new AtomicInteger(10);
        Pager pager = new Pager("Logs", _ -> lines(count.getAndAdd(10)), true);
        assertThat(see(pager, 60, 5)).contains("8–10 of 10");
        pager.refresh();
        assertThat(see(pager, 60, 5)).contains("18–20 of 20");
        press(pager, "up");
        pager.refresh();
        assertThat(see(pager, 60, 5)).contains("17–19 of 30");
        assertThat(pager.ask()).hasSize(41);
        assertThat(pager.isDone()).isTrue();
    }

    @Test
    void aSecretIsShownAsDotsAndAPasteDoesNotSubmitIt() {
        Dialog prompt = new TextPrompt("Sign in", "API key", true, told::add);
        prompt.press(new Input.Paste("sk-12\n"));
        press(prompt, "left");
        assertThat(see(prompt)).contains("› •••••\n").doesNotContain("sk");
        assertThat(prompt.view(80, 24).caretColumn()).isEqualTo(6);
        assertThat(told).isEmpty();
        press(prompt, "enter");
        press(new TextPrompt("Rename", "", false, told::add), "esc");
        assertThat(told).containsExactly("sk-12", null);
    }

    @Test
    void everyDialogKeepsWithinItsRoomWhateverIsPressed() {
        String wordy = "日本語 👩‍👩‍👧 long words ".repeat(12);
        List<MenuItem<String>> entries = IntStream.range(0, 40)
                .mapToObj(i -> new MenuItem<>("v" + i, i + wordy, wordy, i == 7))
                .toList();
        List<Choice> choices = IntStream.range(0, 9)
                .mapToObj(i -> new Choice("v" + i, wordy.substring(0, i * 24), wordy, null))
                .toList();
        Question form = form(
                field(wordy, true, null, new Field.Select(choices)),
                field("many", false, null, new Field.MultiSelect(choices, 2L, null)),
                field("text", true, wordy, new Field.Text(null, 3L, null, null)));
        List<Supplier<Dialog>> dialogs = List.of(
                () -> new Picker<>(wordy, entries, _ -> {}),
                () -> ChoiceDialog.confirm(wordy, List.of(Line.of(wordy)), wordy, _ -> {}),
                () -> new Pager(wordy, _ -> List.of(Line.of(wordy), Line.of(wordy)), true),
                () -> new TextPrompt(wordy, wordy, false, _ -> {}),
                () -> question(command(wordy)),
                () -> question(new Question.Url("q", null, wordy, "https://example.com/" + "a".repeat(300), "")),
                () -> question(form));
        List<String> keys =
                List.of("up", "down", "down", "pageup", "pagedown", "enter", "shift+tab", "ctrl+x", "backspace", "x");
        Random random = new Random(1);
        for (Supplier<Dialog> fresh : dialogs) {
            Dialog dialog = fresh.get();
            for (int i = 0; i < 400; i++) {
                dialog = dialog.isDone() ? fresh.get() : dialog;
                int width = 20 + random.nextInt(i % 2 == 0 ? 3 : 180);
                int height = 5 + random.nextInt(i % 3 == 0 ? 2 : 30);
                View view = dialog.view(width, height);
                assertThat(view.rows()).hasSizeLessThanOrEqualTo(height).allMatch(row -> row.width() <= width);
                assertThat(view.rows().getLast().text()).contains("Esc");
                assertThat(view.caretRow()).isLessThan(view.rows().size());
                String key = keys.get(random.nextInt(keys.size()));
                dialog.press(key.length() == 1 ? new Input.Chars(key) : new Input.Key(key));
            }
        }
    }

    private static Dialog question(Question question) {
        return QuestionDialogs.of(
                question,
                "claude",
                Path.of("/workspace"),
                QuestionDialogs.SavableRules.NONE,
                _ -> {},
                DialogUser.wordsInto(_ -> {}),
                _ -> {});
    }
}
