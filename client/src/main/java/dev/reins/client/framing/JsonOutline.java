package dev.reins.client.framing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/**
 * The top level of a JSON object of any size or depth, made in one pass and in bounded memory. It is enough to tell
 * which call a skipped frame belongs to.
 *
 * <p>Long strings are cut, nested values become {@code {}} or {@code []}, and a number too long to keep becomes
 * {@code null}. An object that breaks off gives the fields read so far. Anything else gives its first characters and
 * an ellipsis, which is never JSON. Nested values are skipped, not validated.
 */
public final class JsonOutline {
    private static final int MAX_TOKEN_BYTES = 1024;
    private static final int MAX_FIELDS = 32;
    private static final int HEAD_BYTES = 200;
    private static final Set<String> ALWAYS_KEPT =
            Set.of("\"jsonrpc\"", "\"id\"", "\"method\"", "\"params\"", "\"result\"", "\"error\"");

    private enum Expecting {
        OBJECT,
        KEY,
        COLON,
        VALUE,
        REST_OF_SCALAR,
        COMMA,
        NOTHING,
        GAVE_UP
    }

    private final Map<String, String> fields = new LinkedHashMap<>();
    private final byte[] head = new byte[HEAD_BYTES];
    private int headLength;

    /** With room to finish the character or escape that crosses the limit. */
    private final byte[] token = new byte[MAX_TOKEN_BYTES + 8];

    private int tokenLength;
    private boolean tokenCut;
    private Expecting expecting = Expecting.OBJECT;
    private String key = "";
    private long depth;
    private boolean inString;
    private boolean afterBackslash;
    private int hexDigitsLeft;

    JsonOutline() {}

    public static String of(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        JsonOutline outline = new JsonOutline();
        outline.feed(bytes, 0, bytes.length);
        return outline.text();
    }

    void feed(byte[] bytes, int from, int to) {
        int kept = Math.min(to - from, HEAD_BYTES - headLength);
        System.arraycopy(bytes, from, head, headLength, kept);
        headLength += kept;
        for (int i = from; i < to && expecting != Expecting.GAVE_UP; i++) {
            if (inString && !afterBackslash && (depth > 0 || tokenCut)) {
                i = pastPlain(bytes, i, to - 1);
            }
            byte next = bytes[i];
            if (inString) {
                string(next);
            } else if (depth > 0) {
                nested(next);
            } else {
                topLevel(next);
            }
        }
    }

    /** Nearly all of a huge frame is within strings that are not kept. */
    private static int pastPlain(byte[] bytes, int from, int last) {
        int at = from;
        while (at < last && bytes[at] != '"' && bytes[at] != '\\') {
            at++;
        }
        return at;
    }

    String text() {
        if (expecting == Expecting.GAVE_UP || (fields.isEmpty() && expecting != Expecting.NOTHING)) {
            return new String(head, 0, headLength, UTF_8) + "…";
        }
        StringJoiner json = new StringJoiner(",", "{", "}");
        fields.forEach((name, value) -> json.add(name + ":" + value));
        return json.toString();
    }

    private void string(byte next) {
        if (next == '"' && !afterBackslash) {
            inString = false;
            hexDigitsLeft = 0;
            if (depth == 0) {
                endString("\"" + takeToken() + "\"");
            }
            return;
        }
        if (depth == 0 && !tokenCut) {
            keep(next, !afterBackslash && hexDigitsLeft == 0 && !Utf8.continues(next));
            hexDigitsLeft = afterBackslash && next == 'u' ? 4 : Math.max(0, hexDigitsLeft - 1);
        }
        afterBackslash = next == '\\' && !afterBackslash;
    }

    private void endString(String quoted) {
        if (expecting == Expecting.KEY) {
            key = quoted;
            expecting = Expecting.COLON;
        } else {
            field(quoted);
        }
    }

    private void nested(byte next) {
        switch (next) {
            case '"' -> inString = true;
            case '{', '[' -> depth++;
            case '}', ']' -> depth--;
            default -> {}
        }
    }

    private void topLevel(byte next) {
        boolean space = next == ' ' || next == '\t' || next == '\r' || next == '\n';
        if (expecting == Expecting.REST_OF_SCALAR && (space || next == ',' || next == '}')) {
            boolean cut = tokenCut;
            String scalar = takeToken();
            field(cut ? "null" : scalar);
        }
        if (space) {
            return;
        }
        switch (expecting) {
            case OBJECT -> {
                boolean byteOrderMark = next == (byte) 0xEF || next == (byte) 0xBB || next == (byte) 0xBF;
                if (!byteOrderMark) {
                    expect(next == '{', Expecting.KEY);
                }
            }
            case KEY -> {
                inString = next == '"';
                if (!inString) {
                    expect(next == '}' && fields.isEmpty(), Expecting.NOTHING);
                }
            }
            case COLON -> expect(next == ':', Expecting.VALUE);
            case VALUE -> startValue(next);
            case REST_OF_SCALAR -> keep(next, true);
            case COMMA -> expect(next == ',' || next == '}', next == ',' ? Expecting.KEY : Expecting.NOTHING);
            case NOTHING, GAVE_UP -> expecting = Expecting.GAVE_UP;
        }
    }

    private void startValue(byte first) {
        if (first == '"') {
            inString = true;
        } else if (first == '{' || first == '[') {
            depth = 1;
            field(first == '{' ? "{}" : "[]");
        } else {
            keep(first, true);
            expecting = Expecting.REST_OF_SCALAR;
        }
    }

    private void expect(boolean found, Expecting then) {
        expecting = found ? then : Expecting.GAVE_UP;
    }

    private void keep(byte next, boolean mayCutBefore) {
        tokenCut |= tokenLength >= (mayCutBefore ? MAX_TOKEN_BYTES : token.length);
        if (!tokenCut) {
            token[tokenLength++] = next;
        }
    }

    private String takeToken() {
        String text = new String(token, 0, tokenLength, UTF_8);
        tokenLength = 0;
        tokenCut = false;
        return text;
    }

    private void field(String value) {
        if (fields.size() < MAX_FIELDS || ALWAYS_KEPT.contains(key)) {
            fields.put(key, value);
        }
        expecting = Expecting.COMMA;
    }
}
