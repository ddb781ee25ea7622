package dev.reins.terminal.text;

/** Text in one style. Every control code in it, line breaks and tabs too, becomes a symbol. */
public record Span(String text, Style style) {
    public Span {
        char[] shown = null;
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (Character.isISOControl(next)) {
                shown = shown != null ? shown : text.toCharArray();
                shown[i] = next < ' ' ? (char) ('\u2400' + next) : '\uFFFD';
            }
        }
        text = shown == null ? text : new String(shown);
    }
}
