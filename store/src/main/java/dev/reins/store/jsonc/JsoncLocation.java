package dev.reins.store.jsonc;

import dev.reins.store.input.UsageException;
import java.nio.file.Path;

/**
 * Where a value stands.
 *
 * @param key the way to it from the top, such as {@code agents.mine.args[0]}; empty for the top itself
 */
public record JsoncLocation(Path file, int line, String key) {
    /** A sentence about the value, which {@code predicate} completes. */
    public String message(String predicate) {
        return file + ":" + line + ": " + (key.isEmpty() ? "The file" : key) + " " + predicate;
    }

    public UsageException mistake(String predicate) {
        return new InvalidValueException(this, predicate);
    }

    JsoncLocation field(String name, int nameLine) {
        return new JsoncLocation(file, nameLine, key.isEmpty() ? shown(name) : key + "." + shown(name));
    }

    JsoncLocation item(int index, int itemLine) {
        return new JsoncLocation(file, itemLine, key + "[" + index + "]");
    }

    /** A key such as {@code TOKEN=abc} or {@code Authorization: abc} has a value in it by mistake. */
    private static String shown(String name) {
        int cut = name.indexOf('=') >= 0 ? name.indexOf('=') : name.indexOf(": ");
        return cut < 0 ? name : name.substring(0, cut + 1) + "***";
    }

    @Override
    public String toString() {
        return file + ":" + line + ": " + key;
    }
}
