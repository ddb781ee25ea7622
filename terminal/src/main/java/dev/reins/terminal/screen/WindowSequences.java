package dev.reins.terminal.screen;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Map;

/** Makes the control sequences for the title, alerts and the clipboard. No control code gets through from a text. */
final class WindowSequences {
    static final String PUSH_TITLE = "\033[22;0t";
    static final String POP_TITLE = "\033[23;0t";
    private static final int LONGEST = 200;

    private WindowSequences() {}

    static String title(String text) {
        return "\033]2;" + clean(text) + "\033\\";
    }

    /** A bell, and a notification in the form that this terminal knows. */
    static String alert(String text, Map<String, String> env) {
        String term = env.getOrDefault("TERM", "");
        boolean titled = term.startsWith("foot") || term.startsWith("rxvt") || env.containsKey("VTE_VERSION");
        // A semicolon starts another field, which makes some terminals read an OSC 9 as a command.
        return "\007\033]" + (titled ? "777;notify;Reins;" : "9;") + clean(text).replace(';', ',') + "\033\\";
    }

    static String copy(String text) {
        return "\033]52;c;" + Base64.getEncoder().encodeToString(text.getBytes(UTF_8)) + "\033\\";
    }

    private static String clean(String text) {
        int[] points = text.codePoints().limit(LONGEST).toArray();
        return new String(points, 0, points.length).replaceAll("\\p{Cc}", " ");
    }
}
