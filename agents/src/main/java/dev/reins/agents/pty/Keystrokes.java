package dev.reins.agents.pty;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Turns a prompt into the keys that enter it as text, so that nothing in it edits the line or signals the program. */
final class Keystrokes {
    /** Ctrl+D in mid-line hands over what the terminal has collected, and is itself neither read nor shown. */
    static final String FLUSH_LINE = "\004";

    /** A terminal that collects lines drops what goes past 4,095 bytes on Linux, and 1,023 elsewhere. */
    private static final int LINE_BYTES = System.getProperty("os.name").equals("Linux") ? 4000 : 1000;

    private static final int PIECE_CHARS = 256;
    private static final char CONTROL_PICTURES = '␀';
    private static final char DELETE = 0x7F;

    private Keystrokes() {}

    /** The text of ACP content blocks, in which a link is its path or address: in place of its @ mention, or else at the end. */
    static String text(Json blocks, Path cwd) {
        StringBuilder text = new StringBuilder();
        for (Json block : blocks.items()) {
            switch (block.get("type").string("")) {
                case "text" ->
                    text.append(text.isEmpty() ? "" : "\n")
                            .append(block.get("text").string(""));
                case "resource_link" -> {
                    String place = place(block.get("uri").string(""), cwd);
                    int mention = text.indexOf("@" + place);
                    if (mention >= 0) {
                        text.deleteCharAt(mention);
                    } else {
                        text.append(text.isEmpty() ? "" : " ").append(place);
                    }
                }
                default -> throw new AcpException("A program on a terminal takes only text and links to files.");
            }
        }
        return text.toString();
    }

    private static String place(String uri, Path cwd) {
        try {
            Path file = uri.startsWith("file:") ? Path.of(URI.create(uri)) : null;
            return file == null
                    ? uri
                    : (file.startsWith(cwd) && !file.equals(cwd) ? cwd.relativize(file) : file).toString();
        } catch (IllegalArgumentException notLocal) {
            return uri;
        }
    }

    /** The lines of a text, at least one, with each control code but the tab as a character that depicts it. */
    static List<String> lines(String text) {
        StringBuilder plain = new StringBuilder(text);
        for (int i = 0; i < plain.length(); i++) {
            char next = plain.charAt(i);
            if (Character.isISOControl(next) && "\t\n\r".indexOf(next) < 0) {
                plain.setCharAt(i, next < ' ' ? (char) (CONTROL_PICTURES + next) : next == DELETE ? '␡' : '\uFFFD');
            }
        }
        return text.isEmpty() ? List.of("") : plain.toString().lines().toList();
    }

    /** The keys for a line, short of its Enter, in pieces between which a cancel can come. */
    static List<String> typing(String line, boolean raw, boolean pasted) {
        // To a line editor a typed tab means "complete this".
        String keys = pasted ? "\033[200~" + line + "\033[201~" : raw ? line.replace("\t", "    ") : line;
        String handOver = !raw && keys.getBytes(UTF_8).length > LINE_BYTES ? FLUSH_LINE : "";
        List<String> pieces = new ArrayList<>();
        for (int from = 0, to; from < keys.length(); from = to) {
            to = Math.min(from + PIECE_CHARS, keys.length());
            to += to < keys.length() && Character.isLowSurrogate(keys.charAt(to)) ? 1 : 0;
            pieces.add(keys.substring(from, to) + (to < keys.length() ? handOver : ""));
        }
        return pieces;
    }
}
