package dev.reins.store.jsonc;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The line of a value in a file, and the way to it from the top.
 *
 * @param parent the location of the object or array that holds the value; null for the top
 * @param step the value's key as it is written, or its index
 */
public record JsoncLocation(Path file, int line, @Nullable JsoncLocation parent, Object step) {
    static JsoncLocation top(Path file, int line) {
        return new JsoncLocation(file, line, null, "");
    }

    JsoncLocation member(Object keyOrIndex, int memberLine) {
        return new JsoncLocation(file, memberLine, this, keyOrIndex);
    }

    /** The keys and indices that lead to the value, as {@link JsoncDocument} takes them. */
    public List<Object> path() {
        return parent == null ? List.of() : JsoncDocument.extend(parent.path(), step);
    }

    /** The path as a message shows it, such as {@code agents.mine.args[0]}; empty for the top. */
    public String key() {
        if (parent == null) {
            return "";
        }
        String outer = parent.key();
        String prefix = outer.isEmpty() ? "" : outer + ".";
        return step instanceof String name ? prefix + withoutValue(name) : outer + "[" + step + "]";
    }

    /** A sentence about the value, which {@code predicate} completes. */
    public String message(String predicate) {
        return file + ":" + line + ": " + (parent == null ? "The file" : key()) + " " + predicate;
    }

    public InvalidValueException mistake(String predicate) {
        return new InvalidValueException(this, predicate);
    }

    /** A key such as {@code TOKEN=abc} or {@code Authorization: abc} has a value in it by mistake. */
    private static String withoutValue(String name) {
        int cut = name.indexOf('=') >= 0 ? name.indexOf('=') : name.indexOf(": ");
        return cut < 0 ? name : name.substring(0, cut + 1) + "***";
    }

    @Override
    public String toString() {
        return file + ":" + line + ": " + key();
    }
}
