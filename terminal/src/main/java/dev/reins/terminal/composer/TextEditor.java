package dev.reins.terminal.composer;

import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Cells;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.View;
import java.util.List;

/**
 * The text of an input field, with the usual line-editing keys. It edits by grapheme and measures in cells. A large paste is
 * shown as one token, but is always part of {@link #text}. One thread owns it.
 */
public final class TextEditor {
    private static final int FOLDED_LINES = 10;
    private static final int FOLDED_CHARACTERS = 1000;

    private final TextBuffer buffer = new TextBuffer();
    private final WrappedRows rows = new WrappedRows(buffer);
    private String killed = "";

    /** Whether the last key killed text, so that a kill now adds to it. */
    private boolean killing;

    /** The column that a run of ups and downs keeps to, or -1. */
    private int goalColumn = -1;

    public String text() {
        return buffer.text();
    }

    /** An index into {@link #text}. */
    public int caret() {
        return buffer.caret();
    }

    /** Replaces all the text, which can be undone. */
    public void set(String text) {
        replace(0, text().length(), text);
    }

    /** Replaces a part of the text, which can be undone, and puts the caret after it. */
    public void replace(int from, int to, String text) {
        buffer.replace(from, to, text);
        buffer.moveTo(from == to && text.isEmpty() ? from : caret());
        killing = false;
        goalColumn = -1;
    }

    /** Opens the folded paste that is nearest to the caret, and says whether there was one. */
    public boolean unfold() {
        return buffer.unfold();
    }

    /** Soft-wrapped and scrolled to the caret. Up and down move through the rows of the latest view. */
    public View view(int width, int maxRows) {
        return rows.view(width, maxRows);
    }

    /** One row with a dot for each grapheme, for a secret. */
    public View maskedView(int width) {
        int count = 0;
        int column = 0;
        for (int at = 0; at < text().length(); at = Cells.next(text(), at)) {
            count++;
            column += at < caret() ? 1 : 0;
        }
        return new View(List.of(Line.of("•".repeat(Math.min(count, width - 1)))), 0, Math.min(column, width - 1));
    }

    /** False if the input is not the editor's: enter, tab, esc, up on the first row, down on the last, or an unknown key. */
    public boolean press(Input input) {
        boolean adding = killing;
        int column = goalColumn;
        killing = false;
        goalColumn = -1;
        switch (input) {
            case Input.Chars(String text) -> buffer.type(text);
            case Input.Paste(String text) -> paste(text);
            case Input.Key key -> {
                String name = key.name();
                return switch (name) {
                    case "up" -> moveRows(-1, column);
                    case "down" -> moveRows(1, column);
                    default -> move(name) || kill(name, adding) || edit(name);
                };
            }
            case Input.Resize _, Input.End _ -> {
                return false;
            }
        }
        return true;
    }

    TextBuffer buffer() {
        return buffer;
    }

    private boolean move(String key) {
        int target = switch (key) {
            case "left", "ctrl+b" -> buffer.previous(caret());
            case "right", "ctrl+f" -> buffer.next(caret());
            case "home", "ctrl+a" -> buffer.lineStart();
            case "end", "ctrl+e" -> buffer.lineEnd();
            case "alt+b", "alt+left", "ctrl+left" -> buffer.wordStart(TextEditor::inWord);
            case "alt+f", "alt+right", "ctrl+right" -> buffer.wordEnd(TextEditor::inWord);
            case "ctrl+home", "alt+<" -> 0;
            case "ctrl+end", "alt+>" -> text().length();
            default -> -1;
        };
        if (target >= 0) {
            buffer.moveTo(target);
        }
        return target >= 0;
    }

    private boolean moveRows(int step, int column) {
        goalColumn = column >= 0 ? column : rows.caretColumn();
        int target = rows.indexAt(rows.caretRow() + step, goalColumn);
        if (target >= 0) {
            buffer.moveTo(target);
        }
        return target >= 0;
    }

    /** At the edge of a line, ctrl+u and ctrl+k take the line break. */
    private boolean kill(String key, boolean adding) {
        int caret = caret();
        int other = switch (key) {
            case "ctrl+w" -> buffer.wordStart(point -> !Character.isWhitespace(point));
            case "alt+backspace", "ctrl+backspace", "ctrl+alt+h" -> buffer.wordStart(TextEditor::inWord);
            case "alt+d", "alt+delete", "ctrl+delete" -> buffer.wordEnd(TextEditor::inWord);
            case "ctrl+u" -> Math.min(buffer.lineStart(), buffer.previous(caret));
            case "ctrl+k" -> Math.max(buffer.lineEnd(), buffer.next(caret));
            default -> -1;
        };
        if (other < 0) {
            return false;
        }
        if (other != caret) {
            String part = text().substring(Math.min(caret, other), Math.max(caret, other));
            killed = !adding ? part : other < caret ? part + killed : killed + part;
            buffer.replace(Math.min(caret, other), Math.max(caret, other), "");
        }
        killing = adding || other != caret;
        return true;
    }

    private boolean edit(String key) {
        int caret = caret();
        switch (key) {
            case "backspace", "shift+backspace", "ctrl+h" -> buffer.replace(buffer.previous(caret), caret, "");
            case "delete", "ctrl+d" -> buffer.replace(caret, buffer.next(caret), "");
            case "alt+enter", "shift+enter", "ctrl+j" -> buffer.replace(caret, caret, "\n");
            case "ctrl+y" -> paste(killed);
            case "ctrl+t" -> transpose();
            case "ctrl+_", "ctrl+/", "ctrl+-" -> buffer.undo();
            case "alt+o", "ctrl+v" -> {
                return unfold();
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private void paste(String text) {
        long lines = text.lines().count();
        if (lines <= FOLDED_LINES && text.length() <= FOLDED_CHARACTERS) {
            buffer.replace(caret(), caret(), text);
            return;
        }
        String size = lines > 1 ? lines + " lines" : text.codePointCount(0, text.length()) + " characters";
        buffer.insertFolded(text, "[Pasted " + size + " · alt+o opens]");
    }

    /** Swaps the graphemes around the caret, or the last two at the end of a line. */
    private void transpose() {
        int middle = caret() == buffer.lineEnd() ? buffer.previous(caret()) : caret();
        int from = buffer.previous(middle);
        int to = buffer.next(middle);
        if (middle > buffer.lineStart() && buffer.foldOver(from) == null && buffer.foldOver(middle) == null) {
            buffer.replace(from, to, text().substring(middle, to) + text().substring(from, middle));
        }
    }

    private static boolean inWord(int point) {
        return Character.isLetterOrDigit(point) || point == '_';
    }
}
