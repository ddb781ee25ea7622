package dev.reins.store.settings;

import dev.reins.store.input.Spelling;
import dev.reins.store.jsonc.Document;
import dev.reins.store.jsonc.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One object of the file, read by our spelling of its keys. A key that is null counts as absent. */
final class Section {
    private final Map<String, List<Node>> settings = new HashMap<>();

    /** Warns of each key that the shape does not have. */
    Section(@Nullable Node object, Shape shape, Consumer<String> warnings) {
        if (object == null) {
            return;
        }
        Map<String, String> spellings = shape.spellings();
        for (Map.Entry<String, Node> field : object.fields().entrySet()) {
            String key = spellings.get(field.getKey());
            Node value = field.getValue();
            if (key == null && !Document.isRemark(field.getKey())) {
                warnings.accept(value.place()
                        .says("is an unknown key, and is ignored. " + hint(field.getKey(), spellings.keySet()))
                        .strip());
            } else if (key != null && !value.json().isNull()) {
                List<Node> spelled = all(key);
                spelled.add(value);
                settings.put(key, spelled);
            }
        }
    }

    private static String hint(String key, Set<String> known) {
        String lower = key.strip().toLowerCase(Locale.ROOT).replace('-', '_');
        String hint = known.contains(lower) ? "" : Spelling.hint(key, known);
        return hint.isEmpty() ? Spelling.hint(lower, known) : hint;
    }

    /** The value under each spelling that the file has, for a collection, whose parts add up. */
    List<Node> all(String key) {
        return new ArrayList<>(settings.getOrDefault(key, List.of()));
    }

    /** The one value of a setting. */
    @Nullable
    Node get(String key) {
        Node value = null;
        for (Node spelled : all(key)) {
            value = agreed(value, spelled);
        }
        return value;
    }

    /** A string; null if it is absent or blank. */
    @Nullable
    String text(String key) {
        Node value = get(key);
        return value == null || value.string().isBlank() ? null : value.name();
    }

    boolean flag(String key, boolean fallback) {
        Node value = get(key);
        return value == null ? fallback : value.flag();
    }

    /** The value of a setting that has two places, which must not disagree. */
    static @Nullable Node agreed(@Nullable Node one, @Nullable Node other) {
        if (one != null && other != null && !one.json().equals(other.json())) {
            throw other.place()
                    .mistake("and " + one.place().key() + " on line "
                            + one.place().line() + " set the same thing, and disagree. Keep one of the two.");
        }
        return one != null ? one : other;
    }
}
