package dev.reins.terminal.dialog;

import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An entry of a list.
 *
 * @param value what picking it gives; equal values are the same entry
 * @param detail may be empty
 * @param current whether it is the one in use
 */
public record MenuItem<T>(T value, String label, String detail, boolean current) {
    public MenuItem(T value, String label, String detail) {
        this(value, label, detail, false);
    }

    /** An entry whose value is its label. */
    public static MenuItem<String> of(String text, String detail) {
        return new MenuItem<>(text, text, detail);
    }

    /** This entry, marked as the one in use if it has that value. */
    public MenuItem<T> currentIf(@Nullable T inUse) {
        return new MenuItem<>(value, label, detail, value.equals(inUse));
    }

    /** This entry at an index, with its number before its label. */
    MenuItem<T> withNumber(int index) {
        return new MenuItem<>(value, (index + 1) + ". " + label, detail, current);
    }

    /** For the line-by-line mode, where an entry is named by its number: this entry at an index. */
    Line numbered(int index) {
        return Line.of((index + 1) + ". " + label.replace('\n', ' ') + (current ? " (current)" : ""))
                .plus(detail.isEmpty() ? "" : " - " + detail.replace('\n', ' '), Style.MUTED);
    }

    static <T> List<Line> numbered(List<MenuItem<T>> items) {
        return IntStream.range(0, items.size())
                .mapToObj(i -> items.get(i).numbered(i))
                .toList();
    }

    /** Null unless the word is the number of an entry. */
    static <T> @Nullable T byNumber(List<MenuItem<T>> items, String word) {
        int number = word.matches("[0-9]{1,9}") ? Integer.parseInt(word) : 0;
        return number < 1 || number > items.size() ? null : items.get(number - 1).value;
    }

    /** The label of the first item that passes the test. */
    public static <T> Optional<String> labelOf(List<MenuItem<T>> items, Predicate<MenuItem<T>> test) {
        return items.stream().filter(test).map(MenuItem::label).findFirst();
    }
}
