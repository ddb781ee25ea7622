package dev.reins.present.markdown;

import java.util.regex.Pattern;

/** Puts a text into a block of Markdown that nothing in the text can close. */
public final class CodeFence {
    private static final Pattern BACKTICKS = Pattern.compile("`{3,}");

    private CodeFence() {}

    public static String around(String language, String text) {
        String fence = "`"
                .repeat(BACKTICKS
                        .matcher(text)
                        .results()
                        .mapToInt(run -> run.group().length() + 1)
                        .max()
                        .orElse(3));
        return fence + language + "\n" + text + "\n" + fence;
    }
}
