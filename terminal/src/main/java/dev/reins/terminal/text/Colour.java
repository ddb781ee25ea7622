package dev.reins.terminal.text;

/** The terminal's own colours, which its theme makes readable on a light or a dark background. */
public enum Colour {
    DEFAULT(39),
    RED(31),
    GREEN(32),
    YELLOW(33),
    BLUE(34),
    MAGENTA(35),
    CYAN(36);

    final int code;

    Colour(int code) {
        this.code = code;
    }
}
