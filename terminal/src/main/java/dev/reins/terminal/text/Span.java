package dev.reins.terminal.text;

/** Text in one style. Every control code in it becomes a symbol, line breaks too, and tabs unless it {@code keepsTabs}. */
public record Span(String text, Style style, boolean keepsTabs) {
    public Span(String text, Style style) {
        this(text, style, false);
    }

    public Span {
        char[] shown = null;
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (Character.isISOControl(next) && !(keepsTabs && next == '\t')) {
                shown = shown != null ? shown : text.toCharArray();
                shown[i] = next < ' ' ? (char) ('\u2400' + next) : '\uFFFD';
            }
        }
        keepsTabs &= text.indexOf('\t') >= 0;
        text = shown == null ? text : new String(shown);
    }
}
