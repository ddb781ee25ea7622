package dev.reins.terminal.markdown;

import dev.reins.terminal.text.Colour;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Span;
import dev.reins.terminal.text.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.swing.text.Segment;
import org.fife.ui.rsyntaxtextarea.Token;
import org.fife.ui.rsyntaxtextarea.TokenMaker;
import org.fife.ui.rsyntaxtextarea.TokenMakerFactory;
import org.fife.ui.rsyntaxtextarea.TokenTypes;
import org.jspecify.annotations.Nullable;

/** Colours the lines of one code block in order. A language's scanner is loaded for its first line. */
public final class Highlighter {
    /** RSyntaxTextArea's name for the language, or null to leave the code plain. */
    private final @Nullable String syntax;

    private @Nullable TokenMaker scanner;

    /** What the last line left open, such as a comment. */
    private int state = TokenTypes.NULL;

    /** The language is the first word of the text after the fence. */
    public Highlighter(String info) {
        String language = info.toLowerCase(Locale.ROOT).replaceFirst("[^a-z0-9+#].*", "");
        String name = switch (language) {
            case "sh", "bash", "zsh", "shell" -> "unix";
            case "js", "jsx", "mjs", "cjs" -> "javascript";
            case "ts", "tsx" -> "typescript";
            case "py", "python3" -> "python";
            case "rb" -> "ruby";
            case "rs" -> "rust";
            case "go" -> "golang";
            case "kt", "kts" -> "kotlin";
            case "c++", "cc", "hpp" -> "cpp";
            case "h" -> "c";
            case "c#", "csharp" -> "cs";
            case "yml" -> "yaml";
            case "toml" -> "ini";
            case "jsonc", "jsonl" -> "json";
            case "svg" -> "xml";
            case "gradle" -> "groovy";
            case "docker" -> "dockerfile";
            case "make" -> "makefile";
            case "ps1", "pwsh" -> "powershell";
            case "patch" -> "diff";
            case "", "text", "txt", "plain", "console" -> null;
            default -> language;
        };
        syntax = name == null ? null : "text/" + name;
    }

    /** A copy with a scanner of its own, since some scanners keep more than {@link #state} between lines. */
    Highlighter(Highlighter other) {
        syntax = other.syntax;
        state = other.state;
    }

    public Line next(String line) {
        if (syntax == null || line.isEmpty()) {
            return Line.code(line, Style.PLAIN);
        } else if (syntax.equals("text/diff")) {
            return Line.code(line, line.startsWith("+") ? Style.GOOD : line.startsWith("-") ? Style.BAD : Style.PLAIN);
        }
        try {
            Line coloured = scan(line, syntax);
            return coloured.text().equals(line) ? coloured : Line.code(line, Style.PLAIN);
        } catch (RuntimeException scannerFault) {
            // The scanners are written for an editor's documents, and some trip over fragments.
            state = TokenTypes.NULL;
            return Line.code(line, Style.PLAIN);
        }
    }

    private Line scan(String line, String language) {
        if (scanner == null) {
            scanner = TokenMakerFactory.getDefaultInstance().getTokenMaker(language);
        }
        List<Span> spans = new ArrayList<>();
        Token token = scanner.getTokenList(new Segment(line.toCharArray(), 0, line.length()), state, 0);
        for (; token != null; token = token.getNextToken()) {
            state = token.getType();
            if (token.isPaintable() && token.length() > 0) {
                spans.add(new Span(token.getLexeme(), style(state), true));
            }
        }
        return new Line(spans);
    }

    private static Style style(int type) {
        return switch (type) {
            case TokenTypes.COMMENT_EOL,
                    TokenTypes.COMMENT_MULTILINE,
                    TokenTypes.COMMENT_DOCUMENTATION,
                    TokenTypes.COMMENT_KEYWORD,
                    TokenTypes.COMMENT_MARKUP,
                    TokenTypes.MARKUP_COMMENT -> Style.MUTED;
            case TokenTypes.RESERVED_WORD,
                    TokenTypes.RESERVED_WORD_2,
                    TokenTypes.PREPROCESSOR,
                    TokenTypes.MARKUP_TAG_NAME -> Style.PLAIN.in(Colour.MAGENTA);
            case TokenTypes.LITERAL_STRING_DOUBLE_QUOTE,
                    TokenTypes.LITERAL_CHAR,
                    TokenTypes.LITERAL_BACKQUOTE,
                    TokenTypes.REGEX,
                    TokenTypes.MARKUP_TAG_ATTRIBUTE_VALUE -> Style.GOOD;
            case TokenTypes.LITERAL_BOOLEAN,
                    TokenTypes.LITERAL_NUMBER_DECIMAL_INT,
                    TokenTypes.LITERAL_NUMBER_FLOAT,
                    TokenTypes.LITERAL_NUMBER_HEXADECIMAL,
                    TokenTypes.ANNOTATION -> Style.WARNING;
            case TokenTypes.DATA_TYPE, TokenTypes.FUNCTION, TokenTypes.VARIABLE, TokenTypes.MARKUP_TAG_ATTRIBUTE ->
                Style.ACCENT;
            default -> Style.PLAIN;
        };
    }
}
