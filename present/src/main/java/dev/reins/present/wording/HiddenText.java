package dev.reins.present.wording;

import java.util.regex.Pattern;

/** Makes visible what could hide from a person who is asked to agree to something. */
public final class HiddenText {
    /** What draws nothing, looks like a space without being one, or has no agreed meaning. The C0 codes are left to each face. */
    private static final Pattern UNSEEN = Pattern.compile(
            "[\\x7F-\\x9F\\p{Cf}\\p{Cs}\\p{Co}\\p{Cn}[\\p{Z}&&[^ ]]"
                    + "\\u034F\\u115F\\u1160\\u17B4\\u17B5\\u180B-\\u180F\\u2800\\u3164\\uFE00-\\uFE0F\\uFFA0\\x{E0100}-\\x{E01EF}]");

    private static final Pattern SPACES = Pattern.compile(" {33,}");

    private HiddenText() {}

    /** Spells out the unseen characters, and keeps the lines and spaces. */
    public static String characters(String text) {
        return UNSEEN.matcher(text)
                .replaceAll(found -> "<U+%04X>".formatted(found.group().codePointAt(0)));
    }

    /** As {@link #characters}, with padding counted and not shown. */
    public static String counted(String text) {
        return SPACES.matcher(characters(text))
                .replaceAll(run -> " <" + run.group().length() + " spaces> ");
    }
}
