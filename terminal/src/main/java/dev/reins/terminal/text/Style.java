package dev.reins.terminal.text;

/** The colour and attributes of a text. No meaning may rest on them alone, since they can be turned off. */
public record Style(Colour colour, boolean bold, boolean faint, boolean italic, boolean underlined, boolean struck) {
    public static final Style PLAIN = new Style(Colour.DEFAULT, false, false, false, false, false);
    public static final Style STRONG = PLAIN.withBold();
    public static final Style MUTED = PLAIN.withFaint();
    public static final Style ACCENT = PLAIN.in(Colour.CYAN);
    public static final Style GOOD = PLAIN.in(Colour.GREEN);
    public static final Style WARNING = PLAIN.in(Colour.YELLOW);
    public static final Style BAD = PLAIN.in(Colour.RED);

    public Style in(Colour other) {
        return new Style(other, bold, faint, italic, underlined, struck);
    }

    public Style withBold() {
        return new Style(colour, true, faint, italic, underlined, struck);
    }

    public Style withFaint() {
        return new Style(colour, bold, true, italic, underlined, struck);
    }

    public Style withItalic() {
        return new Style(colour, bold, faint, true, underlined, struck);
    }

    public Style withUnderline() {
        return new Style(colour, bold, faint, italic, true, struck);
    }

    public Style withStrike() {
        return new Style(colour, bold, faint, italic, underlined, true);
    }

    /** The control sequence that turns any other style into this one. */
    public String sequence(boolean coloured) {
        return "\033[0" + (bold ? ";1" : "") + (faint ? ";2" : "") + (italic ? ";3" : "") + (underlined ? ";4" : "")
                + (struck ? ";9" : "") + (coloured && colour != Colour.DEFAULT ? ";" + colour.code : "") + "m";
    }
}
