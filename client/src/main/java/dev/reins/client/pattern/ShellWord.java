package dev.reins.client.pattern;

import java.util.Locale;

/**
 * One word of a command, without its quotes.
 *
 * @param known how many of its first characters are certain, or {@link #ALL} if the shell expands nothing in it
 * @param computed whether a variable or a command gives part of it, and not just a pattern for file names
 */
record ShellWord(String text, int known, boolean computed) {
    static final int ALL = Integer.MAX_VALUE;

    /** Stands for arguments that come from elsewhere. */
    static final ShellWord UNKNOWN = new ShellWord("", 0, true);

    boolean isLiteral() {
        return known == ALL;
    }

    /** Whether it is a bare {@code *}. */
    boolean isStar() {
        return !isLiteral() && text.equals("*");
    }

    /** Whether it ends in Claude Code's {@code :*} for further arguments. */
    boolean endsInColonStar() {
        return text.length() > 2 && text.endsWith(":*") && known < text.length() && !computed;
    }

    /** The word without a wildcard at its end: {@code push} for {@code push*} and {@code push:*}. */
    ShellWord withoutLastStar() {
        if (isLiteral() || computed || !text.endsWith("*")) {
            return this;
        }
        String stem = text.substring(0, text.length() - (endsInColonStar() ? 2 : 1));
        return new ShellWord(stem, known < stem.length() ? known : ALL, false);
    }

    /** A piece of its text, whose wildcards count if its own do. */
    ShellWord part(String piece) {
        return new ShellWord(piece, isLiteral() ? ALL : 0, computed);
    }

    boolean mayBecome(String other) {
        return !isLiteral() && other.startsWith(text.substring(0, known));
    }

    /** Whether it has the look of {@code status} in {@code git status}. */
    boolean isSubcommand() {
        return isLiteral() && text.matches("[a-z][a-z-]*");
    }

    /** The name of the program that it runs, without a folder. */
    String program() {
        return text.substring(text.lastIndexOf('/') + 1);
    }

    /** That name in lower case, since file systems that ignore case run RM as rm. */
    String programKey() {
        return program().toLowerCase(Locale.ROOT);
    }

    /** Whether it has the form {@code NAME=value}. */
    boolean assigns() {
        int end = 0;
        while (end < text.length()
                && (Character.isLetterOrDigit(text.charAt(end)) || "_+[]".indexOf(text.charAt(end)) >= 0)) {
            end++;
        }
        return end > 0 && text.startsWith("=", end);
    }
}
