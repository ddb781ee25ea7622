package dev.reins.client.json;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads one text by the grammar of RFC 8259, and nothing more lenient. It is not Jackson because that refuses half a
 * surrogate pair in a key, which a JavaScript agent can send, and copies every character twice.
 */
final class Parser {
    private static final int END = -1;

    private final String text;
    private int at;

    /** Shared by the strings that have escapes, and large enough for any of them. */
    private @Nullable StringBuilder unescaped;

    private Parser(String text) {
        this.text = text;
    }

    static Json read(String text, int maxDepth) {
        Parser parser = new Parser(text);
        Json json = parser.value(maxDepth);
        if (parser.skipSpace() != END) {
            throw parser.expected("nothing after the first value");
        }
        return json;
    }

    private Json value(int depthLeft) {
        int first = skipSpace();
        if (depthLeft <= 0 && (first == '{' || first == '[')) {
            throw new IllegalArgumentException("The JSON is nested too deeply");
        }
        return switch (first) {
            case '"' -> new Json(string());
            case '{' -> object(depthLeft - 1);
            case '[' -> array(depthLeft - 1);
            case 't' -> word("true", new Json(true));
            case 'f' -> word("false", new Json(false));
            case 'n' -> word("null", Json.NULL);
            default -> number();
        };
    }

    private Json object(int depthLeft) {
        Fields fields = new Fields();
        for (boolean more = opens('}'); more; more = continues('}')) {
            if (skipSpace() != '"') {
                throw expected("a key in double quotes");
            }
            String key = string();
            if (skipSpace() != ':') {
                throw expected("':'");
            }
            at++;
            fields.set(key, value(depthLeft));
        }
        return new Json(fields);
    }

    private Json array(int depthLeft) {
        List<Json> items = new ArrayList<>();
        for (boolean more = opens(']'); more; more = continues(']')) {
            items.add(value(depthLeft));
        }
        return new Json(new Json.Items(Collections.unmodifiableList(items)));
    }

    /** Takes the opening bracket, and tells whether a member follows. */
    private boolean opens(char closing) {
        at++;
        skipSpace();
        return !take(closing);
    }

    /** Takes what follows a member, and tells whether another one comes. */
    private boolean continues(char closing) {
        int next = skipSpace();
        if (next != ',' && next != closing) {
            throw expected("',' or '" + closing + "'");
        }
        at++;
        return next == ',';
    }

    private String string() {
        int from = ++at;
        String common = CommonStrings.at(text, from);
        if (common != null) {
            at += common.length() + 1;
            return common;
        }
        if (skipPlain() == '"') {
            return text.substring(from, at++);
        }
        StringBuilder string = unescaped != null ? unescaped : new StringBuilder(text.length() - from);
        unescaped = string;
        string.setLength(0);
        string.append(text, from, at);
        while (take('\\')) {
            string.append(escape());
            from = at;
            skipPlain();
            string.append(text, from, at);
        }
        if (!take('"')) {
            throw expected("a closing quote or an escape");
        }
        return string.toString();
    }

    /** Passes the characters of a string that stand for themselves, and gives the next one. */
    private int skipPlain() {
        String source = text;
        for (int i = at, length = source.length(); i < length; i++) {
            char c = source.charAt(i);
            if (c == '"' || c == '\\' || c < ' ') {
                at = i;
                return c;
            }
        }
        at = source.length();
        return END;
    }

    private char escape() {
        if (take('u')) {
            for (int digits = 0; digits < 4; digits++, at++) {
                if (!HexFormat.isHexDigit(peek())) {
                    throw expected("a hexadecimal digit");
                }
            }
            return (char) HexFormat.fromHexDigits(text, at - 4, at);
        }
        char meant = switch (peek()) {
            case '"', '\\', '/' -> text.charAt(at);
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            case 'b' -> '\b';
            case 'f' -> '\f';
            default -> throw expected("one of \" \\ / b f n r t u after a backslash");
        };
        at++;
        return meant;
    }

    private Json number() {
        int from = at;
        boolean negative = take('-');
        if (!take('0')) {
            digits(negative ? "a digit" : "a value");
        }
        if (take('.')) {
            digits("a digit");
        }
        if (take('e') || take('E')) {
            at += peek() == '+' || peek() == '-' ? 1 : 0;
            digits("a digit");
        }
        return new Json(new Json.Numeral(text.substring(from, at)));
    }

    private void digits(String what) {
        int from = at;
        while (peek() >= '0' && peek() <= '9') {
            at++;
        }
        if (at == from) {
            throw expected(what);
        }
    }

    private Json word(String spelling, Json value) {
        if (!text.startsWith(spelling, at)) {
            throw expected("a value");
        }
        at += spelling.length();
        return value;
    }

    private int skipSpace() {
        int next = peek();
        while (next <= ' ' && (next == ' ' || next == '\n' || next == '\r' || next == '\t')) {
            at++;
            next = peek();
        }
        return next;
    }

    private boolean take(char wanted) {
        boolean found = peek() == wanted;
        at += found ? 1 : 0;
        return found;
    }

    private int peek() {
        return at < text.length() ? text.charAt(at) : END;
    }

    /** Quotes nothing of the text, which may hold secrets. */
    private IllegalArgumentException expected(String what) {
        int line = 1;
        for (int i = 0; i < at; i++) {
            line += text.charAt(i) == '\n' ? 1 : 0;
        }
        int column = at - text.lastIndexOf('\n', at - 1);
        return new IllegalArgumentException("Not JSON: expected " + what + " at line " + line + ", column " + column
                + (peek() == END ? ", where the text ends" : ""));
    }
}
