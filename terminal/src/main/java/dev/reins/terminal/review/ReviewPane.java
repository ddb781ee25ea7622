package dev.reins.terminal.review;

import dev.reins.changes.ReviewLine;
import dev.reins.client.conventions.Words;
import dev.reins.sessions.changes.ReviewedFile;
import dev.reins.sessions.changes.ReviewedFile.HunkVerdict;
import dev.reins.sessions.changes.ReviewedFile.ReviewedHunk;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A window on the lines of one file under review, with a cursor and a selection. Only what is in sight is laid out. */
final class ReviewPane {
    private static final int LINES_ABOVE_CURSOR = 3;

    private ReviewLines lines;
    private int cursor;

    /** Where the selection began; -1 if there is none. */
    private int anchor = -1;

    private int top;
    private int page = 1;

    /** It starts on the first hunk that is not settled. */
    ReviewPane(ReviewLines lines) {
        this.lines = lines;
        List<ReviewedHunk> hunks = lines.file.hunks();
        cursor = Stream.concat(hunks.stream().filter(hunk -> hunk.verdict() == HunkVerdict.OPEN), hunks.stream())
                .mapToInt(ReviewedHunk::first)
                .findFirst()
                .orElse(0);
    }

    ReviewedFile file() {
        return lines.file;
    }

    /** Shows the same change as it stands now, with the cursor where it was. */
    void update(ReviewLines now) {
        lines = now;
        anchor = -1;
    }

    @Nullable
    ReviewLine atCursor() {
        return lines.size() == 0 ? null : file().lines().get(cursor);
    }

    /** Tells whether the cursor could move. */
    boolean move(int steps) {
        int before = cursor;
        cursor = Math.clamp((long) cursor + steps, 0, Math.max(0, lines.size() - 1));
        return cursor != before;
    }

    int page() {
        return page;
    }

    /** Goes to the next hunk, or with -1 to the one before, and tells whether there is one. */
    boolean moveToHunk(int direction) {
        List<ReviewedHunk> hunks =
                direction > 0 ? file().hunks() : file().hunks().reversed();
        for (ReviewedHunk hunk : hunks) {
            if (direction > 0 ? hunk.first() > cursor : hunk.last() < cursor) {
                cursor = hunk.first();
                anchor = -1;
                return true;
            }
        }
        return false;
    }

    boolean isSelecting() {
        return anchor >= 0;
    }

    void select(boolean on) {
        anchor = !on || lines.size() == 0 ? -1 : isSelecting() ? anchor : cursor;
    }

    /** The first line of the selection, or else the cursor's. */
    int first() {
        return isSelecting() ? Math.min(anchor, cursor) : cursor;
    }

    int last() {
        return Math.max(anchor, cursor);
    }

    /** The selection, or else the hunk at the cursor; null if that is on a line that has not changed. */
    @Nullable
    ReviewedHunk target() {
        return isSelecting() ? new ReviewedHunk(first(), last(), HunkVerdict.OPEN) : file().hunkAt(cursor);
    }

    /** Exactly {@code height} rows. */
    List<Line> rows(int width, int height) {
        top = Math.clamp(top, Math.max(0, cursor - height), Math.max(0, cursor - LINES_ABOVE_CURSOR));
        int wanted = Math.min(lines.size() - 1, cursor + LINES_ABOVE_CURSOR);
        while (top < cursor && rowsOf(top, wanted, width).size() > height) {
            top++;
        }
        List<Line> rows = rowsOf(top, Math.min(lines.size() - 1, top + height), width);
        page = Math.max(1, height - 2 * LINES_ABOVE_CURSOR);
        rows.addAll(Collections.nCopies(Math.max(0, height - rows.size()), Line.EMPTY));
        return rows.subList(0, height);
    }

    private List<Line> rowsOf(int from, int to, int width) {
        List<Line> rows = new ArrayList<>(from == 0 ? lines.lead(width) : List.of());
        for (int at = from; at <= to; at++) {
            String pointer = at == cursor ? "› " : isSelecting() && first() <= at && at <= last() ? "│ " : "  ";
            rows.addAll(lines.rows(at, Line.of(pointer, Style.ACCENT.withBold()), width));
        }
        return rows;
    }

    /** "hunk 2 of 5" */
    String position() {
        ReviewedHunk hunk = file().hunkAt(cursor);
        int index = hunk == null ? -1 : file().hunks().indexOf(hunk);
        return index < 0
                ? Words.count(file().hunks().size(), "hunk")
                : "hunk " + (index + 1) + " of " + file().hunks().size();
    }
}
