package dev.reins.client.timeline;

import static java.util.Objects.requireNonNull;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** An immutable list that shares its array with the list it grew from, so that appending costs one item. */
final class GrowingList<T> extends AbstractList<T> implements RandomAccess {
    private final @Nullable Object[] items;
    private final int size;

    private GrowingList(@Nullable Object[] items, int size) {
        this.items = items;
        this.size = size;
    }

    static <T> List<T> append(List<T> list, T item) {
        int size = list.size();
        @Nullable Object[] items;
        if (list instanceof GrowingList<T> grown && size < grown.items.length && grown.items[size] == null) {
            items = grown.items;
        } else {
            items = Arrays.copyOf(list.toArray(), 2 * size + 4);
        }
        items[size] = item;
        return new GrowingList<>(items, size + 1);
    }

    @Override
    @SuppressWarnings("unchecked")
    public T get(int index) {
        return (T) requireNonNull(items[Objects.checkIndex(index, size)]);
    }

    @Override
    public int size() {
        return size;
    }
}
