package dev.reins.terminal.inspector;

import dev.reins.diagnostics.frames.FrameLog;
import dev.reins.diagnostics.frames.FrameQuery;
import dev.reins.diagnostics.frames.RecordedFrame;
import dev.reins.diagnostics.frames.SearchText;
import dev.reins.store.input.UsageException;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The list of frames with the selected one beside or below it, and the keys that move through them. */
final class FrameBrowser {
    private static final int SIDE_BY_SIDE = 160;
    private static final int STACKED = 12;

    /** Terminals drop a longer text, or stall on it. */
    private static final int MAX_COPIED_CHARS = 1 << 19;

    private final FrameLog log;
    private final boolean live;
    private final FrameList list;
    private final Consumer<String> clipboard;
    private final Consumer<Line> showMessage;
    private String filter = "";
    private @Nullable SearchText search;
    private @Nullable QueryField query;
    private @Nullable FramePane detail;
    private boolean expanded;
    private boolean previewing = true;

    FrameBrowser(InspectedLog inspected, Consumer<String> clipboard, Consumer<Line> showMessage) {
        this.log = inspected.log();
        this.live = inspected.live();
        this.list = new FrameList(log, live);
        this.clipboard = clipboard;
        this.showMessage = showMessage;
    }

    FrameList list() {
        return list;
    }

    @Nullable
    QueryField query() {
        return query;
    }

    String filter() {
        return filter;
    }

    boolean isExpanded() {
        return expanded;
    }

    boolean isSearching() {
        return search != null;
    }

    void pressInQuery(QueryField open, Input input) {
        query = open.press(input) ? open : null;
    }

    /** Takes a key's name or a typed character. */
    void press(String key) {
        FramePane open = expanded ? detail() : null;
        if (open != null && pressInDetail(open, key)) {
            return;
        }
        switch (key) {
            case "up", "k" -> list.move(-1);
            case "down", "j" -> list.move(1);
            case "pageup", "b" -> list.movePages(-1);
            case "pagedown", " " -> list.movePages(1);
            case "home", "g" -> list.move(Integer.MIN_VALUE);
            case "end", "G" -> list.follow();
            case "enter", "right", "l" -> {
                list.hold();
                expanded = list.selection() != null;
                detail = null;
            }
            case "v" -> previewing = !previewing;
            case "f" -> askFilter();
            case "F" -> filter("");
            case "/" -> askSearch();
            case "n" -> findNext(1);
            case "N" -> findNext(-1);
            case "!" -> list.seek(RecordedFrame::isProblem, 1, false, () -> warn("No frame has a problem."));
            case "p" -> toPartner();
            case "c", "y" -> copy();
            default -> {}
        }
    }

    private boolean pressInDetail(FramePane open, String key) {
        switch (key) {
            case "up", "k" -> open.scroll(-1);
            case "down", "j" -> open.scroll(1);
            case "pageup", "b" -> open.scrollPages(-1);
            case "pagedown", " " -> open.scrollPages(1);
            case "home", "g" -> open.scroll(Integer.MIN_VALUE);
            case "end", "G" -> open.scroll(Integer.MAX_VALUE);
            case "left", "h" -> list.move(-1);
            case "right", "l" -> {
                list.move(1);
                list.hold();
            }
            case "enter", "q" -> expanded = false;
            case "n", "N" -> {
                return search != null && open.find(search, key.equals("n") ? 1 : -1);
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    /** Closes the frame, or else ends the search. False if there is neither. */
    boolean stepBack() {
        boolean any = expanded || search != null;
        search = expanded ? search : null;
        expanded = false;
        return any;
    }

    /** Goes back to the newest frames. */
    void followNewest() {
        expanded = false;
        list.follow();
    }

    private void askFilter() {
        String before = filter;
        List<String> hints =
                List.of("words", "-word", "method:", "kind:", "from:", "is:problem", "id:", "session:", "Esc back");
        expanded = false;
        query = new QueryField("filter", filter, hints, this::filter, () -> filter(before));
    }

    private void filter(String text) {
        if (!text.strip().equals(filter)) {
            list.filter(new FrameQuery(text));
            filter = text.strip();
        }
    }

    private void askSearch() {
        boolean following = list.isFollowing();
        RecordedFrame origin = list.selection();
        Consumer<String> find = text -> {
            search = text.isEmpty() ? null : new SearchText(text);
            detail = null;
            list.select(origin == null ? 0 : origin.number());
            if (search != null) {
                list.seek(search::isIn, following ? -1 : 1, true, () -> warn("No frame has that text."));
            } else if (following) {
                list.follow();
            }
        };
        query = new QueryField(
                "search", "", List.of("Enter keeps it", "then n and N", "Esc back"), find, () -> find.accept(""));
    }

    private void findNext(int step) {
        if (search == null) {
            throw new UsageException("Press / to search first.");
        }
        list.seek(search::isIn, step, false, () -> warn("No frame has that text."));
    }

    private void toPartner() {
        RecordedFrame partner = log.partner(selected());
        if (partner == null) {
            boolean isRequest = selected().kind() == RecordedFrame.RecordKind.REQUEST;
            throw new UsageException(isRequest ? "It has no response." : "It answers no request.");
        } else if (!list.passes(partner)) {
            throw new UsageException("The filter hides frame " + partner.number() + ". F clears it.");
        }
        list.select(partner.number());
    }

    private void copy() {
        RecordedFrame frame = selected();
        if (frame.text().length() > MAX_COPIED_CHARS) {
            throw new UsageException("It is too large for a terminal's clipboard. `reins inspect --json` prints it.");
        }
        clipboard.accept(frame.text());
        showMessage.accept(Line.of("✓ ", Style.GOOD).plus("Asked the terminal to copy frame " + frame.number() + "."));
    }

    private void warn(String text) {
        showMessage.accept(Line.of(text, Style.WARNING));
    }

    RecordedFrame selected() {
        RecordedFrame frame = list.selection();
        if (frame == null) {
            throw new UsageException("There is no frame.");
        }
        return frame;
    }

    private @Nullable FramePane detail() {
        RecordedFrame frame = list.selection();
        if (frame == null || detail == null || detail.frame().number() != frame.number()) {
            detail = frame == null ? null : new FramePane(frame, search, !expanded);
        }
        return detail;
    }

    /** Exactly so many rows. Without the focus there is only the list. */
    List<Line> view(int width, int height, boolean focused) {
        FramePane shown = focused && (expanded || previewing) ? detail() : null;
        if (shown != null && expanded) {
            return padded(pane(shown, width, height), height);
        } else if (shown == null || (width < SIDE_BY_SIDE && height < STACKED)) {
            return rows(width, height, focused);
        } else if (width < SIDE_BY_SIDE) {
            int below = height * 9 / 20;
            return Line.concat(rows(width, height - below, true), padded(pane(shown, width, below), below));
        }
        int left = width * 3 / 5;
        List<Line> rows = rows(left, height, true);
        List<Line> right = padded(pane(shown, width - left - 2, height), height);
        for (int i = 0; i < height; i++) {
            Line border = Line.of(i == 0 ? " ╭" : " │", Style.MUTED);
            rows.set(i, rows.get(i).pad(left).plus(border).plus(right.get(i)));
        }
        return rows;
    }

    private List<Line> pane(FramePane shown, int width, int height) {
        return shown.view(width, height, log.partner(shown.frame()), search);
    }

    private List<Line> rows(int width, int height, boolean focused) {
        FrameRows table = new FrameRows(log, width, live, focused ? list.selection() : null, search);
        List<Line> rows = table.of(list.window(height));
        String none = log.last() == 0 ? " No frames yet." : " No frame passes the filter.";
        return padded(rows.isEmpty() ? List.of(Line.of(none, Style.MUTED)) : rows, height);
    }

    private static List<Line> padded(List<Line> rows, int height) {
        return Line.concat(rows, Collections.nCopies(Math.max(0, height - rows.size()), Line.EMPTY));
    }
}
