package dev.reins.terminal.dialog;

import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lists in the line-by-line mode, where an entry is named by its number. */
final class NumberedList {
    private NumberedList() {}

    static Line line(int index, MenuItem<?> item) {
        return Line.of((index + 1) + ". " + item.label().replace('\n', ' ') + (item.current() ? " (current)" : ""))
                .plus(item.detail().isEmpty() ? "" : " - " + item.detail().replace('\n', ' '), Style.MUTED);
    }

    static <T> List<Line> lines(List<MenuItem<T>> items) {
        return IntStream.range(0, items.size())
                .mapToObj(i -> line(i, items.get(i)))
                .toList();
    }

    /** Null unless the word is the number of an entry. */
    static <T> @Nullable T find(List<MenuItem<T>> items, String word) {
        int number = word.matches("[0-9]{1,9}") ? Integer.parseInt(word) : 0;
        return number < 1 || number > items.size()
                ? null
                : items.get(number - 1).value();
    }
}
