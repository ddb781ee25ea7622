package dev.reins.client.pattern;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits the text of a POSIX shell into simple commands, those inside substitutions too. It takes any text in one pass, and
 * notes what it cannot follow instead of guessing.
 */
final class Lexer {
    private static final int MAX_DEPTH = 16;
    private static final String ENDS_WORD = " \t\n;&|()<>";

    /** Each is read to the end of the text, at worst. Further ones count as substitutions like any other. */
    private static final int MAX_TEXT_SUBSTITUTIONS = 16;

    final List<List<ShellWord>> commands = new ArrayList<>();

    /** The files that input or output is redirected to. */
    final List<ShellWord> redirects = new ArrayList<>();

    /** Those of the {@link #redirects} that are written to. */
    final List<ShellWord> outputs = new ArrayList<>();

    final List<ShellToken> tokens = new ArrayList<>();

    /** Whether one stands outside quotes. */
    boolean hasControlCharacter;

    /** Whether there is anything but words: an operator, a redirect, a comment or a control character. */
    boolean compound;

    @Nullable
    String problem;

    private final String text;
    private final List<HereDocument> pending = new ArrayList<>();
    private int at;
    private int textSubstitutions;

    Lexer(String text) {
        this(text, 0);
    }

    private Lexer(String text, int depth) {
        this.text = text;
        list(depth, false);
    }

    /** The words of the text, if it is one command and nothing else. */
    @Nullable
    List<ShellWord> onlyCommand() {
        return compound || problem != null || commands.size() != 1 ? null : commands.getFirst();
    }

    /** Reads commands to the end of the text, or of the bracketed substitution that they are in. */
    private void list(int depth, boolean bracketed) {
        if (depth > MAX_DEPTH) {
            giveUp("it is nested too deeply");
            return;
        }
        List<ShellWord> words = new ArrayList<>();
        int brackets = 0;
        boolean closed = !bracketed;
        while (at < text.length()) {
            char c = text.charAt(at);
            int start = at;
            if (c == ' ' || c == '\t') {
                at++;
            } else if (text.startsWith("\\\n", at)) {
                at += 2;
            } else if (bracketed && c == ')' && brackets == 0) {
                at++;
                closed = true;
                break;
            } else if (c == '#') {
                compound = true;
                while (at < text.length() && text.charAt(at) != '\n') {
                    at++;
                }
                token(depth, start, null);
            } else if (text.startsWith("<(", at) || text.startsWith(">(", at)) {
                compound = true;
                at += 2;
                list(depth + 1, true);
                words.add(ShellWord.UNKNOWN);
                token(depth, start, ShellWord.UNKNOWN);
            } else if (c == '<' || c == '>' || text.startsWith("&>", at)) {
                redirect(depth);
                token(depth, start, null);
            } else if (ENDS_WORD.indexOf(c) >= 0) {
                compound = true;
                brackets = Math.max(0, brackets + (c == '(' ? 1 : c == ')' ? -1 : 0));
                end(words);
                at += text.startsWith("&&", at) || text.startsWith("||", at) ? 2 : 1;
                token(depth, start, null);
                if (c == '\n') {
                    hereDocuments(depth);
                }
            } else {
                ShellWord word = word(depth);
                if (bracketed && word.text().equals("case")) {
                    problem = "it has a case inside a substitution";
                }
                boolean descriptor = (text.startsWith("<", at) || text.startsWith(">", at))
                        && word.text().chars().allMatch(Character::isDigit);
                if (descriptor && !text.startsWith("(", at + 1)) {
                    redirect(depth);
                } else if (!descriptor) {
                    words.add(word);
                }
                token(depth, start, descriptor ? null : word);
            }
        }
        end(words);
        if (!closed) {
            giveUp("a substitution is not closed");
        }
    }

    private void token(int depth, int start, @Nullable ShellWord word) {
        if (depth == 0) {
            tokens.add(new ShellToken(text.substring(start, at), word));
        }
    }

    private void end(List<ShellWord> words) {
        if (!words.isEmpty()) {
            commands.add(List.copyOf(words));
            words.clear();
        }
    }

    private void redirect(int depth) {
        compound = true;
        int start = at++;
        while (at < text.length() && "<>&|".indexOf(text.charAt(at)) >= 0 && at - start < 3) {
            at++;
        }
        String operator = text.substring(start, at);
        boolean indented = operator.equals("<<") && text.startsWith("-", at);
        at += indented ? 1 : 0;
        while (text.startsWith(" ", at) || text.startsWith("\t", at)) {
            at++;
        }
        int from = at;
        ShellWord target = word(depth);
        if (operator.equals("<<")) {
            boolean expands = at - from == target.text().length();
            pending.add(new HereDocument(target.text(), expands, indented));
        } else if (at > from && !operator.equals("<<<")) {
            redirects.add(target);
            outputs.addAll(operator.contains(">") ? List.of(target) : List.of());
        }
    }

    /** Passes over the text that the line before gave to its commands as input. */
    private void hereDocuments(int depth) {
        List<HereDocument> documents = List.copyOf(pending);
        pending.clear();
        for (HereDocument document : documents) {
            boolean ended = false;
            while (!ended && at < text.length()) {
                int newline = text.indexOf('\n', at);
                int end = newline < 0 ? text.length() : newline;
                ended = document.endsWith(text.substring(at, end));
                if (depth > 0 && !ended && document.mayEndWith(text.substring(at, end))) {
                    problem = "shells differ on where a here-document in it ends";
                }
                while (!ended && document.expands() && at < end) {
                    if (!expansion(depth)) {
                        at += text.charAt(at) == '\\' ? 2 : 1;
                    }
                }
                at = Math.min(text.length(), Math.max(at, end + 1));
            }
            if (!ended) {
                giveUp("a here-document has no end");
            }
        }
    }

    private ShellWord word(int depth) {
        StringBuilder word = new StringBuilder();
        int known = ShellWord.ALL;
        int bracket = ShellWord.ALL;
        boolean computed = false;
        boolean quoted = false;
        while (at < text.length()) {
            char c = text.charAt(at);
            int start = at;
            if (!quoted && ENDS_WORD.indexOf(c) >= 0) {
                break;
            } else if (c == '\\' && at + 1 == text.length()) {
                giveUp("it ends in a backslash");
            } else if (c == '\\') {
                char next = text.charAt(at + 1);
                word.append(quoted && "\"\\$`\n".indexOf(next) < 0 ? "\\" : "").append(next == '\n' ? "" : next);
                at += 2;
            } else if (c == '"') {
                quoted = !quoted;
                at++;
            } else if (!quoted && (c == '\'' || text.startsWith("$'", at))) {
                computed |= c == '$';
                known = c == '$' ? Math.min(known, word.length()) : known;
                singleQuoted(word);
            } else if (quoted && textSubstitution(word)) {
                compound = true;
            } else if (expansion(depth)) {
                // Outside quotes the result may fall into several words, of which nothing is known.
                known = quoted ? Math.min(known, word.length()) : 0;
                computed = true;
                word.append(text, start, at);
            } else {
                hasControlCharacter |= !quoted && Character.isISOControl(c);
                compound |= hasControlCharacter;
                if (!quoted && (c == '*' || c == '?')) {
                    known = Math.min(known, word.length());
                } else if (!quoted && (c == '[' || c == '{')) {
                    bracket = Math.min(bracket, word.length());
                } else if (!quoted && (c == ']' || c == '}') && word.length() - 1 > bracket) {
                    known = Math.min(known, bracket);
                }
                word.append(c);
                at++;
            }
        }
        if (quoted) {
            giveUp("a quote is not closed");
        }
        return new ShellWord(word.toString(), known, computed);
    }

    /** Takes the text of a {@code $(cat <<'END' … )} that stands here, and says whether there is one. */
    private boolean textSubstitution(StringBuilder word) {
        boolean tries = text.startsWith("$(", at) && pending.isEmpty() && textSubstitutions++ < MAX_TEXT_SUBSTITUTIONS;
        HereDocument.Substitution found = tries ? HereDocument.substitutionAt(text, at) : null;
        if (found != null) {
            commands.add(List.of(new ShellWord("cat", ShellWord.ALL, false)));
            word.append(found.text());
            at = found.next();
        }
        return found != null;
    }

    private void singleQuoted(StringBuilder word) {
        boolean escapes = text.charAt(at) == '$';
        at += escapes ? 2 : 1;
        while (at < text.length() && text.charAt(at) != '\'') {
            if (escapes && text.charAt(at) == '\\' && at + 1 < text.length()) {
                word.append(text.charAt(at++));
            }
            word.append(text.charAt(at++));
        }
        if (at++ >= text.length()) {
            giveUp("a quote is not closed");
        }
    }

    /** Passes over the substitution, or the start of the variable, that stands here, and says whether there is one. */
    private boolean expansion(int depth) {
        if (text.startsWith("$(", at)) {
            compound = true;
            at += 2;
            list(depth + 1, true);
        } else if (text.startsWith("`", at)) {
            backquotes(depth);
        } else if (text.startsWith("${", at)) {
            while (at < text.length() && (ENDS_WORD + "}'\"`\\").indexOf(text.charAt(at)) < 0) {
                at++;
            }
            if (!text.startsWith("}", at)) {
                problem = "it has a ${…} with more than a name and a default in it";
            }
        } else if (text.startsWith("$", at)) {
            at++;
        } else {
            return false;
        }
        return true;
    }

    /** The next backquote ends them, whatever is open there. */
    private void backquotes(int depth) {
        compound = true;
        int end = text.indexOf('`', at + 1);
        if (end < 0) {
            giveUp("a substitution is not closed");
            return;
        }
        String inside = text.substring(at + 1, end);
        Lexer inner = new Lexer(inside, depth + 1);
        commands.addAll(inner.commands);
        redirects.addAll(inner.redirects);
        outputs.addAll(inner.outputs);
        // Shells differ in which backslashes they take out before they read the text.
        if (problem == null) {
            problem = inside.contains("\\") ? "it has a backslash inside backquotes" : inner.problem;
        }
        at = end + 1;
    }

    private void giveUp(String why) {
        problem = problem != null ? problem : why;
        at = text.length();
    }
}
