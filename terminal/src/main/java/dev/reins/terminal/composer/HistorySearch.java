package dev.reins.terminal.composer;

import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Cells;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.text.View;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An incremental search from the newest prompt backwards, which ignores case. The chat's thread owns it. */
final class HistorySearch {
    private final List<String> history;
    private final int origin;
    private String query = "";
    private int place;
    private boolean failed;

    HistorySearch(List<String> history, int origin) {
        this.history = history;
        this.origin = origin;
        this.place = origin;
    }

    /** The place in the history that was shown when the search began. */
    int origin() {
        return origin;
    }

    /** The place of the latest match, or the origin. */
    int place() {
        return place;
    }

    /** Where the caret goes to bring the match into view. */
    int indexIn(String text) {
        Matcher match = pattern().matcher(text);
        return place != origin && match.find() ? Cells.previous(text, match.start() + 1) : text.length();
    }

    boolean press(Input input) {
        if (input instanceof Input.Chars || input instanceof Input.Paste) {
            setQuery(query + input.text());
            return true;
        }
        switch (input.name()) {
            case "backspace", "ctrl+h" -> setQuery(query.substring(0, Cells.previous(query, query.length())));
            case "ctrl+u" -> setQuery("");
            case "ctrl+r" -> find(place - 1, place < history.size() ? history.get(place) : null);
            default -> {
                return false;
            }
        }
        return true;
    }

    View view(int width) {
        Line line = Line.of(failed ? "no match: " : "search history: ", failed ? Style.WARNING : Style.MUTED)
                .plus(query)
                .cut(width - 1);
        return new View(List.of(line), 0, line.width());
    }

    private void setQuery(String text) {
        int from = query.isEmpty() || text.length() < query.length() ? history.size() - 1 : place;
        query = text;
        if (text.isEmpty()) {
            place = origin;
            failed = false;
        } else {
            find(Math.min(from, history.size() - 1), null);
        }
    }

    private void find(int from, @Nullable String seen) {
        Pattern pattern = pattern();
        for (int at = from; at >= 0; at--) {
            String prompt = history.get(at);
            if (!prompt.equals(seen) && pattern.matcher(prompt).find()) {
                place = at;
                failed = false;
                return;
            }
        }
        failed = true;
    }

    private Pattern pattern() {
        return Pattern.compile(query, Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    }
}
