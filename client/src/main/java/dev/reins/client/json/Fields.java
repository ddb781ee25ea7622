package dev.reins.client.json;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * An object's fields in their order. Most objects have a few, which are found faster by a scan than by a hash, so only a
 * larger one gets an index. It is filled before it goes into a {@link Json}, and never changed after.
 */
final class Fields extends AbstractMap<String, Json> {
    private static final int MAX_SCANNED = 8;

    private String[] keys = new String[4];
    private Json[] values = new Json[4];
    private int size;

    /** A bit for the length of each key, modulo 64, which settles most searches for a key that is not there. */
    private long lengths;

    private @Nullable Map<String, Integer> index;

    /** A key that comes again keeps its place and takes the new value. */
    void set(String key, Json value) {
        int known = indexOf(key);
        if (known >= 0) {
            values[known] = value;
            return;
        }
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, 2 * size);
            values = Arrays.copyOf(values, 2 * size);
        }
        lengths |= 1L << key.length();
        keys[size] = key;
        values[size++] = value;
        if (size > MAX_SCANNED) {
            index = index != null ? index : new HashMap<>();
            for (int i = index.size(); i < size; i++) {
                index.put(keys[i], i);
            }
        }
    }

    /** A copy with one key set, or left out if the value is absent. */
    Fields with(String key, Json value) {
        Fields copy = new Fields();
        for (int i = 0; i < size; i++) {
            if (!value.isAbsent() || !keys[i].equals(key)) {
                copy.set(keys[i], values[i]);
            }
        }
        if (!value.isAbsent()) {
            copy.set(key, value);
        }
        return copy;
    }

    Json find(String key) {
        int found = indexOf(key);
        return found < 0 ? Json.ABSENT : values[found];
    }

    @SuppressWarnings({"ReferenceEquality", "StringEquality"}) // Parsed keys are interned, as literals are.
    private int indexOf(String key) {
        if ((lengths & (1L << key.length())) == 0) {
            return -1;
        } else if (index != null) {
            return index.getOrDefault(key, -1);
        }
        for (int i = 0; i < size; i++) {
            if (keys[i] == key) {
                return i;
            }
        }
        for (int i = 0; i < size; i++) {
            if (keys[i].length() == key.length() && keys[i].equals(key)) {
                return i;
            }
        }
        return -1;
    }

    String keyAt(int position) {
        return keys[position];
    }

    Json valueAt(int position) {
        return values[position];
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return get(key) != null;
    }

    @Override
    public @Nullable Json get(@Nullable Object key) {
        int found = key instanceof String name ? indexOf(name) : -1;
        return found < 0 ? null : values[found];
    }

    @Override
    public void forEach(BiConsumer<? super String, ? super Json> action) {
        for (int i = 0; i < size; i++) {
            action.accept(keys[i], values[i]);
        }
    }

    @Override
    public Set<Entry<String, Json>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return size;
            }

            @Override
            public Iterator<Entry<String, Json>> iterator() {
                return new Cursor();
            }
        };
    }

    private final class Cursor implements Iterator<Entry<String, Json>> {
        private int next;

        @Override
        public boolean hasNext() {
            return next < size;
        }

        @Override
        public Entry<String, Json> next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            return Map.entry(keys[next], values[next++]);
        }
    }
}
