package dev.reins.store.masking;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.json.Json;
import java.io.File;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringTokenizer;

/** Lists the encoded forms in which a secret turns up in what an agent says and logs. */
final class SecretEncodings {
    /** Hunting "1" or "true" everywhere would wreck the conversation. Letters and digits together are rarely a word. */
    private static final int SHORTEST = 8;

    private static final int SHORTEST_MIXED = 4;

    private SecretEncodings() {}

    /**
     * The whole, each line, and what follows a scheme such as Bearer. Each is also escaped as in JSON and in a URL, and given
     * byte by byte, as {@link ChunkRecord#decode} reads a terminal's output. None if it is not worth hunting.
     */
    static List<String> of(String value) {
        String whole = value.strip();
        if (whole.startsWith("/") && new File(whole).exists()) {
            return List.of();
        }
        List<String> parts = new ArrayList<>(List.of(whole));
        StringTokenizer lines = new StringTokenizer(whole, "\r\n");
        while (lines.hasMoreTokens()) {
            parts.add(lines.nextToken().strip());
        }
        if (whole.indexOf(' ') == whole.lastIndexOf(' ')) {
            parts.add(whole.substring(whole.indexOf(' ') + 1));
        }
        List<String> spellings = new ArrayList<>();
        for (String part : parts) {
            if (isWorthHunting(part)) {
                for (boolean ascii : new boolean[] {false, true}) {
                    String escaped = escaped(part, ascii);
                    spellings.addAll(List.of(part, escaped, escaped(escaped, false)));
                }
                spellings.add(new String(part.getBytes(UTF_8), ISO_8859_1));
                spellings.add(URLEncoder.encode(part, UTF_8).replace("+", "%20"));
            }
        }
        return spellings;
    }

    private static boolean isWorthHunting(String text) {
        boolean letter = false;
        boolean digit = false;
        for (int i = 0; i < text.length(); i++) {
            letter |= Character.isLetter(text.charAt(i));
            digit |= Character.isDigit(text.charAt(i));
        }
        return text.length() >= (letter && digit ? SHORTEST_MIXED : SHORTEST);
    }

    /** As inside a JSON string. Python's writer also escapes all that is not ASCII. */
    private static String escaped(String text, boolean ascii) {
        String quoted = Json.of(text).toString();
        StringBuilder inside = new StringBuilder();
        for (char next : quoted.substring(1, quoted.length() - 1).toCharArray()) {
            inside.append(ascii && next > 0x7F ? "\\u" + HexFormat.of().toHexDigits(next) : String.valueOf(next));
        }
        return inside.toString();
    }
}
