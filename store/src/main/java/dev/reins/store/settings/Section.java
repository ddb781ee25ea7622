package dev.reins.store.settings;

import dev.reins.store.input.Spelling;
import dev.reins.store.jsonc.JsoncDocument;
import dev.reins.store.jsonc.JsoncNode;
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
    private final Map<String, List<JsoncNode>> settings = new HashMap<>();

    /** Warns of each key that the shape does not have. */
    Section(@Nullable JsoncNode object, ObjectType shape, Consumer<String> warnings) {
        if (object == null) {
            return;
        }
        Map<String, String> spellings = shape.spellings();
        for (Map.Entry<String, JsoncNode> field : object.fields().entrySet()) {
            String key = spellings.get(field.getKey());
            JsoncNode value = field.getValue();
            if (key == null && !JsoncDocument.isCommentKey(field.getKey())) {
                warnings.accept(value.location()
                        .message("is an unknown key, and is ignored. " + hint(field.getKey(), spellings.keySet()))
                        .strip());
            } else if (key != null && !value.json().isNull()) {
                List<JsoncNode> spelled = all(key);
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
    List<JsoncNode> all(String key) {
        return new ArrayList<>(settings.getOrDefault(key, List.of()));
    }

    /** The one value of a setting. */
    @Nullable
    JsoncNode get(String key) {
        JsoncNode value = null;
        for (JsoncNode spelled : all(key)) {
            value = agreed(value, spelled);
        }
        return value;
    }

    /** A string; null if it is absent or blank. */
    @Nullable
    String text(String key) {
        JsoncNode value = get(key);
        return value == null || value.string().isBlank() ? null : value.name();
    }

    boolean flag(String key, boolean fallback) {
        JsoncNode value = get(key);
        return value == null ? fallback : value.flag();
    }

    /** The value of a setting that has two places, which must not disagree. */
    static @Nullable JsoncNode agreed(@Nullable JsoncNode one, @Nullable JsoncNode other) {
        if (one != null && other != null && !one.json().equals(other.json())) {
            throw other.location()
                    .mistake("and " + one.location().key() + " on line "
                            + one.location().line() + " set the same thing, and disagree. Keep one of the two.");
        }
        return one != null ? one : other;
    }
}
