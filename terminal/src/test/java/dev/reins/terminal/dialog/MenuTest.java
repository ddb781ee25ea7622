package dev.reins.terminal.dialog;

import static dev.reins.terminal.dialog.DialogUser.item;
import static dev.reins.terminal.dialog.DialogUser.items;
import static dev.reins.terminal.dialog.DialogUser.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.terminal.keys.Input;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MenuTest {
    private final Menu<String> menu = new Menu<>();

    @Test
    void detailsAreAlignedInCellsAndTheCurrentEntryIsMarked() {
        menu.show(List.of(new MenuItem<>("a", "日本語", "wide", false), new MenuItem<>("b", "ab", "narrow", true)));
        assertThat(text(menu.rows(40, 5))).isEqualTo("› 日本語  wide\n  ab ✓    narrow\n");
    }

    @Test
    void aLongListScrollsWithItsSelectionAndCounts() {
        menu.show(items(50));
        assertThat(menu.press(new Input.Key("up"))).isTrue();
        assertThat(text(menu.rows(40, 3))).isEqualTo("  entry 49\n› entry 50\n  50/50\n");
        menu.press(new Input.Key("pageup"));
        assertThat(text(menu.rows(40, 1))).isEqualTo("› entry 48  48/50\n");
        assertThat(menu.press(new Input.Key("enter"))).isFalse();
    }

    @Test
    void theSelectionFollowsItsValue() {
        menu.show(items(3));
        menu.press(new Input.Key("down"));
        menu.show(List.of(item("x"), item("y"), item("entry 2")));
        assertThat(menu.selected()).isEqualTo("entry 2");
        menu.show(List.of());
        assertThat(menu.selected()).isNull();
    }

    @Test
    void theBestMatchComesFirst() {
        List<MenuItem<String>> best = List.of(
                item("/mode"),
                item("/model"),
                item("Set Mode"),
                item("remodel"),
                new MenuItem<>("d", "/config", "mode and more", false),
                item("my old desk"));
        List<MenuItem<String>> all =
                Stream.concat(best.reversed().stream(), Stream.of(item("dome"))).toList();
        assertThat(MatchRanking.of(all, "MODE")).isEqualTo(best);
    }

    @Test
    void aLongLabelOutOfSightTakesNoRoomFromTheDetails() {
        menu.show(List.of(
                new MenuItem<>("a", "/a", "a detail that needs the row", false),
                new MenuItem<>("b", "/b", "short", false),
                new MenuItem<>("c", "/a-very-long-name-of-a-command", "short", false)));
        assertThat(text(menu.rows(36, 2))).contains("a detail that needs the row");
    }
}
