package dev.reins.client.conventions;

/** Gives the separator with which an agent's messages join into one answer. */
public final class Paragraphs {
    private Paragraphs() {}

    /** What stands between two messages of one answer: a blank line, unless white space parts them already. */
    public static String separator(CharSequence before, CharSequence after) {
        boolean parted = before.isEmpty()
                || after.isEmpty()
                || Character.isWhitespace(before.charAt(before.length() - 1))
                || Character.isWhitespace(after.charAt(0));
        return parted ? "" : "\n\n";
    }
}
