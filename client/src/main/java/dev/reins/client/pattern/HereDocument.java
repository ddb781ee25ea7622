package dev.reins.client.pattern;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The start of a here-document.
 *
 * @param end the line that ends it
 * @param expands whether the shell expands variables and substitutions in it
 * @param indented whether tabs at the start of its lines are left out
 */
record HereDocument(String end, boolean expands, boolean indented) {
    /** An operator whose delimiter is quoted, so that the shell expands nothing. */
    static final String QUOTED = "<<-?[ \t]*+(?:'[\\w.-]++'|\"[\\w.-]++\"|\\\\[\\w.-]++)";

    private static final Pattern CAT = Pattern.compile("\\$\\([ \t\n]*+cat[ \t]*+(" + QUOTED + ")[ \t]*+\n");

    /** An expansion that may have quotes or brackets of its own. */
    private static final Pattern NESTING = Pattern.compile("\\$(?!\\([^()'\"`\\\\#$\n]*+\\)|\\{\\w*+})[({\\[]");

    private static final Pattern CLOSE = Pattern.compile("[ \t\n]*+\\)");

    /**
     * A {@code $(cat <<'END' … )}, which only stands for its text.
     *
     * @param next the offset after its closing bracket
     */
    record Substitution(String text, int next) {}

    boolean endsWith(String line) {
        return end.equals(content(line));
    }

    /** Whether shells differ on this line: within brackets, bash also ends the document at {@code END)}. */
    boolean mayEndWith(String line) {
        return content(line).startsWith(end) && line.contains(")");
    }

    private String content(String line) {
        return indented ? line.replaceFirst("^\t++", "") : line;
    }

    /** The substitution that starts at an offset within double quotes, if every shell reads it as plain text. */
    static @Nullable Substitution substitutionAt(String text, int start) {
        Matcher head = CAT.matcher(text).region(start, text.length());
        if (!head.lookingAt()) {
            return null;
        }
        String operator = head.group(1);
        HereDocument document =
                new HereDocument(operator.replaceAll("^<<-?|[ \t'\"\\\\]", ""), false, operator.startsWith("<<-"));
        StringBuilder body = new StringBuilder();
        for (int at = head.end(), newline; (newline = text.indexOf('\n', at)) >= 0; at = newline + 1) {
            String line = text.substring(at, newline);
            if (document.endsWith(line)) {
                Matcher close = CLOSE.matcher(text).region(newline, text.length());
                while (!body.isEmpty() && body.charAt(body.length() - 1) == '\n') {
                    body.setLength(body.length() - 1);
                }
                boolean closed = close.lookingAt()
                        && staysText(text, head.end(), close.end() - 1, false)
                        && staysText(text, head.end(), close.end() - 1, true);
                return closed ? new Substitution(body.toString(), close.end()) : null;
            } else if (document.mayEndWith(line)
                    || line.endsWith("\\")
                    || line.chars().anyMatch(c -> c < ' ' && c != '\t' && c != '\r')) {
                return null;
            }
            body.append(document.content(line)).append('\n');
        }
        return null;
    }

    /**
     * Whether a shell that looks for the closing bracket by quotes and brackets alone, as the bash 3.2 of macOS does, runs
     * none of the text. If it finds none, it runs nothing at all.
     */
    private static boolean staysText(String text, int from, int close, boolean skipsComments) {
        char until = 0;
        int depth = 0;
        boolean inBackquotes = false;
        for (int at = from; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == '\\' && until != '\'' && until != '\n') {
                at++;
            } else if ((until == 0 && text.startsWith("$'", at))
                    || (until == '"'
                            && c == '$'
                            && NESTING.matcher(text).region(at, text.length()).lookingAt())
                    || (inBackquotes && c == '"')) {
                // These have quoting rules of their own, which are not followed here.
                return false;
            } else if (until != 0) {
                inBackquotes ^= until == '"' && c == '`';
                until = c == until ? 0 : until;
            } else if (c == '\'' || c == '"' || c == '`') {
                until = c;
            } else if (c == '#' && skipsComments && Character.isWhitespace(text.charAt(at - 1))) {
                until = '\n';
            } else if (c == '(') {
                depth++;
            } else if (c == ')' && depth-- == 0) {
                return at <= close && text.substring(at, close).chars().noneMatch(each -> "\"`$".indexOf(each) >= 0);
            }
        }
        return true;
    }
}
