package dev.reins.client.json;

import java.util.HexFormat;
import java.util.List;

/** Writes compact JSON on one line, in a form that survives UTF-8. */
final class Printer {
    private final StringBuilder out = new StringBuilder(128);

    private Printer() {}

    static String write(Json json) {
        Printer printer = new Printer();
        printer.value(json);
        return printer.out.toString();
    }

    private void value(Json json) {
        if (json.value instanceof String text) {
            string(text);
        } else if (json.value instanceof Json.Numeral numeral) {
            out.append(numeral.text());
        } else if (json.value instanceof Fields fields) {
            object(fields);
        } else if (json.isArray()) {
            array(json.items());
        } else {
            out.append(json.isBoolean() ? json.value : "null");
        }
    }

    private void object(Fields fields) {
        out.append('{');
        for (int i = 0; i < fields.size(); i++) {
            if (i > 0) {
                out.append(',');
            }
            string(fields.keyAt(i));
            out.append(':');
            value(fields.valueAt(i));
        }
        out.append('}');
    }

    private void array(List<Json> items) {
        out.append('[');
        for (int i = 0; i < items.size(); i++) {
            if (i > 0) {
                out.append(',');
            }
            value(items.get(i));
        }
        out.append(']');
    }

    /** Half a surrogate pair has no form in UTF-8, so it is escaped too. */
    private void string(String text) {
        out.append('"');
        int copied = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c >= ' ' && c != '"' && c != '\\' && !Character.isSurrogate(c)) {
                continue;
            }
            if (Character.isSupplementaryCodePoint(text.codePointAt(i))) {
                i++;
            } else {
                out.append(text, copied, i).append(escape(c));
                copied = i + 1;
            }
        }
        out.append(text, copied, text.length()).append('"');
    }

    private static String escape(char c) {
        return switch (c) {
            case '"' -> "\\\"";
            case '\\' -> "\\\\";
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            case '\b' -> "\\b";
            case '\f' -> "\\f";
            default -> "\\u" + HexFormat.of().withUpperCase().toHexDigits(c);
        };
    }
}
