package dev.reins.terminal.text;

/** The terminal's own colours, which its theme makes readable on a light or a dark background. */
public enum Colour {
    DEFAULT("39"),
    RED("31"),
    GREEN("32"),
    YELLOW("33"),
    BLUE("34"),
    MAGENTA("35"),
    CYAN("36"),
    /** This and the next are the same under every theme, for what a camera is to read. */
    WHITE_ON_BLACK("38;5;231;48;5;16"),
    WHITE_ON_WHITE("38;5;231;48;5;231");

    final String code;

    Colour(String code) {
        this.code = code;
    }
}
