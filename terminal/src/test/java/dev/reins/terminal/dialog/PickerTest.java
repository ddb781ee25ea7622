package dev.reins.terminal.dialog;

import static dev.reins.terminal.dialog.DialogUser.item;
import static dev.reins.terminal.dialog.DialogUser.items;
import static dev.reins.terminal.dialog.DialogUser.press;
import static dev.reins.terminal.dialog.DialogUser.see;
import static dev.reins.terminal.dialog.DialogUser.text;
import static dev.reins.terminal.dialog.DialogUser.type;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.terminal.text.View;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PickerTest {
    private final List<String> told = new ArrayList<>();

    private Picker<String> picker(List<MenuItem<String>> items) {
        return new Picker<>("Sessions", items, told::add)
                .on("ctrl+d", "delete", value -> told.add("delete " + value))
                .onLeave(() -> told.add("left"));
    }

    @Test
    void itStartsOnTheCurrentEntryAndTellsOnce() {
        Picker<String> picker = picker(List.of(item("a"), new MenuItem<>("b", "b", "", true)));
        press(picker, "enter", "enter", "esc");
        assertThat(told).containsExactly("b");
        assertThat(picker.isDone()).isTrue();
    }

    @Test
    void typingFiltersWithTheCaretInTheFilter() {
        Picker<String> picker = picker(items(10_000));
        type(picker, "9999");
        assertThat(see(picker)).isEqualTo("""
                Sessions
                Filter: 9999
                › entry 9999

                Enter select · Ctrl+D delete · ↑↓ move · Esc back
                """);
        assertThat(picker.view(80, 24))
                .extracting(View::caretRow, View::caretColumn)
                .containsExactly(1, 12);
        press(picker, "ctrl+d");
        assertThat(told).containsExactly("delete entry 9999");
    }

    @Test
    void enterWithoutAMatchPicksNothing() {
        Picker<String> picker = picker(items(3));
        type(picker, "zz");
        press(picker, "enter");
        assertThat(see(picker)).contains("Nothing matches");
        press(picker, "ctrl+c");
        assertThat(told).containsExactly("left");
    }

    @Test
    void anUpdateKeepsTheFilterAndTheSelection() {
        Picker<String> picker = picker(items(3));
        type(picker, "entry");
        press(picker, "down");
        picker.update(List.of(item("other"), item("entry 0"), item("entry 1"), item("entry 2")));
        picker.note("Asking the agent…");
        assertThat(see(picker)).contains("› entry 2", "Asking the agent…").doesNotContain("other");
    }

    @Test
    void lineByLineALongListIsPagedAndFiltered() {
        Picker<String> picker = picker(items(300));
        assertThat(text(picker.ask())).contains("20. entry 20").doesNotContain("entry 21");
        picker.reply("+");
        assertThat(text(picker.ask())).contains("21. entry 21");
        picker.reply("y 299");
        assertThat(text(picker.ask())).contains("1. entry 299");
        picker.reply("delete 1");
        assertThat(told).containsExactly("delete entry 299");
    }

    @Test
    void aNumberMeansWhatWasReadOut() {
        Picker<String> picker = picker(items(2));
        picker.ask();
        picker.update(items(2).reversed());
        picker.reply("1");
        assertThat(told).containsExactly("entry 1");
    }
}
