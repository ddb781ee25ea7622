package dev.reins.terminal.composer;

import dev.reins.store.history.PromptHistory;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.View;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The chat's draft: an editor that recalls and searches earlier prompts. The chat's thread owns it. */
public final class Composer {
    private static final TextBuffer.BufferState EMPTY = new TextBuffer.BufferState("", 0, List.of());

    private final TextEditor editor = new TextEditor();
    private final List<String> history;

    /** The draft and the recalled prompts as they were left, by their place in the history. The draft's is its size. */
    private final Map<Integer, TextBuffer.BufferState> savedStates = new HashMap<>();

    private int shown;
    private @Nullable HistorySearch search;

    /** The history has its oldest prompt first. */
    public Composer(List<String> history) {
        this.history = new ArrayList<>(history);
        this.shown = history.size();
    }

    public TextEditor editor() {
        return editor;
    }

    public boolean isSearching() {
        return search != null;
    }

    /**
     * False if the input is not the composer's. A search ends with enter or tab, which keep the match, or with esc, ctrl+g or
     * ctrl+c, which bring the draft back. Any other key that it has no use for keeps the match and then does what it always does.
     */
    public boolean press(Input input) {
        if (search != null && pressInSearch(search, input)) {
            return true;
        }
        if (editor.press(input)) {
            return true;
        }
        if (input.is("up", "alt+up")) {
            return show(shown - 1);
        }
        if (input.is("down", "alt+down")) {
            return show(shown + 1);
        }
        if (input.is("ctrl+r")) {
            search = new HistorySearch(history, shown);
            return true;
        }
        return false;
    }

    /** During a search, the last row is the query and has the caret. */
    public View view(int width, int maxRows) {
        if (search == null) {
            return editor.view(width, maxRows);
        }
        View query = search.view(width);
        return maxRows < 2
                ? query
                : query.between(editor.view(width, maxRows - 1).rows(), List.of());
    }

    /** Gives the text, adds it to the history unless it is blank or a repeat, and starts an empty draft. */
    public String submit() {
        String text = editor.text();
        if (!text.isBlank() && (history.isEmpty() || !history.getLast().equals(text))) {
            history.add(text);
        }
        if (history.size() > PromptHistory.MAX_PROMPTS) {
            history.removeFirst();
        }
        search = null;
        savedStates.clear();
        shown = history.size();
        editor.buffer().reset(EMPTY);
        return text;
    }

    private boolean pressInSearch(HistorySearch current, Input input) {
        if (current.press(input)) {
            if (show(current.place())) {
                editor.buffer().moveTo(current.indexIn(editor.text()));
            }
            return true;
        }
        if (!(input instanceof Input.Key(String key))) {
            return false;
        }
        search = null;
        return switch (key) {
            case "esc", "ctrl+g", "ctrl+c" -> show(current.origin());
            case "enter", "tab" -> {
                editor.buffer().moveTo(editor.text().length());
                yield true;
            }
            default -> false;
        };
    }

    private boolean show(int place) {
        if (place < 0 || place > history.size()) {
            return false;
        }
        if (place != shown) {
            savedStates.put(shown, editor.buffer().state());
            shown = place;
            TextBuffer.BufferState kept = savedStates.get(place);
            String prompt = place < history.size() ? history.get(place) : "";
            editor.buffer().reset(kept != null ? kept : new TextBuffer.BufferState(prompt, prompt.length(), List.of()));
        }
        return true;
    }
}
