package dev.reins.terminal.dialog;

import dev.reins.terminal.composer.TextEditor;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.text.View;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is typed at a question's choices: the number of one, or words. Once it is words it stays so, whatever is deleted, and words
 * can only decline. The chat's thread owns it.
 */
public final class TypedReply {
    static final String LABEL = "No, and say what to do instead";

    /** Where the words go. */
    public interface WordsReceiver {
        /** Whether they were a command, which it has then started. The question stays open. */
        boolean runsAsCommand(String words);

        /** Declines the question, and tells the agent the words unless they are empty. */
        void decline(String words);

        /** Takes words that were not sent. */
        void keep(String words);
    }

    private final WordsReceiver receiver;
    private TextEditor editor = new TextEditor();
    private boolean writing;
    private Line problem = Line.EMPTY;

    TypedReply(WordsReceiver receiver) {
        this.receiver = receiver;
    }

    boolean isWriting() {
        return writing;
    }

    void beginWords() {
        writing = true;
    }

    /** Adds typed or pasted text, and gives the index of the choice that all of it names, or -1 if it is words. */
    int add(Input text, int choices) {
        editor.press(text);
        String typed = editor.text();
        int number = text instanceof Input.Chars && typed.matches("[1-9][0-9]?") ? Integer.parseInt(typed) : 0;
        writing |= number == 0 || number > choices;
        return writing ? -1 : number - 1;
    }

    /** Whether a number has been typed, and nothing after it. */
    boolean hasNumber() {
        return !writing && !editor.text().isEmpty();
    }

    String words() {
        return writing ? editor.text() : "";
    }

    void clear() {
        editor = new TextEditor();
        writing = false;
        problem = Line.EMPTY;
    }

    /** A key while it is writing. Gives the outcome that ends the dialog, if there is one now. */
    @Nullable
    Runnable press(Input input) {
        problem = Line.EMPTY;
        if (DialogLayout.isCancel(input)) {
            receiver.keep(words());
            clear();
        } else if (input.is("enter")) {
            return submit(words());
        } else {
            editor.press(input);
        }
        return null;
    }

    /** Gives the outcome of the words, or null if the question stays open. */
    @Nullable
    Runnable submit(String typed) {
        String words = typed.strip();
        problem = Line.EMPTY;
        if (words.matches("(?i)(y|yes|yeah|yep|ok|okay|sure|allow|approve|go ahead|\\d+)[.!]?|/[\\w:-]+( .*)?")) {
            problem = Line.of("That is not one of the numbers, and words would decline the request.", Style.BAD);
            return null;
        } else if (receiver.runsAsCommand(words)) {
            clear();
            return null;
        }
        return () -> receiver.decline(words.matches("(?i)no?[.!]?") ? "" : words);
    }

    /** Why the last words were not taken, or an empty line. */
    Line problem() {
        return problem;
    }

    View view(int width, int maxRows) {
        String label = words().startsWith("!") ? "Run this in your shell first" : LABEL;
        List<Line> above = maxRows > 1 ? List.of(Line.of(label + ":", Style.WARNING)) : List.of();
        return DialogLayout.textField(editor, false, width, maxRows - above.size())
                .between(above, List.of());
    }
}
