package dev.reins.terminal.dialog;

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
}
