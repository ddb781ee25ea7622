package dev.reins.terminal.keys;

import java.util.Arrays;

/** An input from the terminal: a key, text, a paste, a resize or the end. */
public sealed interface Input {
    /**
     * A key that types nothing. Its name is {@code ctrl+}, {@code alt+} and {@code shift+} in this order, as far as they are held,
     * and then a lower-case character or one of: enter, tab, esc, backspace, delete, space, up, down, left, right, home, end,
     * pageup, pagedown.
     */
    record Key(String name) implements Input {}

    /** Typed text, with no control code. A space is text too. */
    record Chars(String text) implements Input {}

    /** Pasted text, with no control code but tabs and line feeds. It never submits. */
    record Paste(String text) implements Input {}

    /** The size changed, or the screen has to be drawn again. */
    record Resize() implements Input {}

    /** The terminal has gone. */
    record End() implements Input {}

    /** The name of a {@link Key}, and empty for any other input. */
    default String name() {
        return "";
    }

    /** What was typed or pasted, and empty for any other input. */
    default String text() {
        return "";
    }

    default boolean is(String... keys) {
        return Arrays.asList(keys).contains(name());
    }
}
