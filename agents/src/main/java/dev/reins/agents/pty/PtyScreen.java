package dev.reins.agents.pty;

import dev.reins.agents.escapes.EscapeParser;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Emulates the last rows of a program's terminal, in which the cursor can still move. What leaves them is plain text, as the program
 * left it: a spinner's last frame, and no echo. A row is a whole line, however long. One thread uses it.
 */
final class PtyScreen implements EscapeParser.EscapeListener {
    static final int ROWS = 50;
    static final int COLUMNS = 200;

    /** How much of a line the patterns see. */
    private static final int VIEW_CHARS = 1000;

    private static final int MAX_ROW_CHARS = 32 << 10;

    private static final class PtyRow {
        final StringBuilder text = new StringBuilder();

        /** The text up to here has left the screen. */
        int given;

        /** The text up to here was a prompt or a question that has been dealt with. */
        int settled;

        boolean redrawn;

        /** Text that had left was then overwritten, so what follows needs a line of its own. */
        boolean superseded;
    }

    private final EscapeParser parser = new EscapeParser();
    private final Consumer<String> text;
    private final Consumer<String> replies;
    private final List<PtyRow> rows = new ArrayList<>(List.of(new PtyRow()));

    /** The number of rows that have left. */
    private long gone;

    /** The rows up to this number are echo. */
    private long lastHidden = -1;

    private int cursor;
    private int column;
    private long redraws;
    private boolean takesPastes;
    private boolean wraps = true;

    /** A return may be half of a line ending, so only the character after it shows that a line is redrawn. */
    private boolean returned;

    /** {@code replies} gets the answers to the program's questions about its terminal. */
    PtyScreen(Consumer<String> text, Consumer<String> replies) {
        this.text = text;
        this.replies = replies;
    }

    void write(String output) {
        parser.read(output, this);
    }

    /** The end of the cursor's line, up to the cursor and after what has been dealt with. */
    String line() {
        PtyRow row = row();
        reach(row);
        return row.text.substring(Math.min(column, Math.max(row.settled, column - VIEW_CHARS)), column);
    }

    /** The number of the cursor's row. */
    long rowNumber() {
        return gone + cursor;
    }

    /** Changes whenever the cursor starts a line or goes back over one. */
    long redraws() {
        return redraws;
    }

    boolean isRedrawn() {
        return row().redrawn;
    }

    /** Whether the program has turned bracketed paste on. */
    boolean takesPastes() {
        return takesPastes;
    }

    /** Takes all rows for echo, until further notice. */
    void hide() {
        lastHidden = Long.MAX_VALUE;
    }

    /** Takes the rows up to the one of this number for echo, however they are redrawn, and no later ones. */
    void hideThrough(long number) {
        lastHidden = number;
    }

    boolean isHidden() {
        return rowNumber() <= lastHidden;
    }

    /** Lets the rows above the cursor go, unless they are echo that may yet be redrawn. */
    void releaseRows() {
        while (cursor > 0 && !isHidden()) {
            releaseFirst();
        }
    }

    /** Also lets the cursor's line go, but for its last characters. */
    void releaseAllBut(int kept) {
        releaseRows();
        reach(row());
        if (!isHidden()) {
            emit(row(), column - kept);
        }
    }

    /** Drops the last characters, which are a prompt or a question, and lets all before them go. */
    void settle(int dropped) {
        releaseAllBut(dropped);
        row().given = column;
        row().settled = column;
    }

    /** Lets everything go, for a program that has ended. */
    void releaseAll() {
        cursor = rows.size() - 1;
        releaseRows();
        if (!isHidden()) {
            emit(row(), end(row()));
        }
    }

    @Override
    public void character(char next) {
        if (next == '\n') {
            down(1);
            column = 0;
        } else if (next == '\r') {
            returned = true;
            moveTo(0);
        } else if (next == '\b') {
            moveTo(column - 1);
        } else if (next == '\t' || !Character.isISOControl(next)) {
            put(next);
        }
    }

    @Override
    public void sequence(String parameters, char command) {
        int count = Math.max(1, number(parameters));
        switch (command) {
            case 'A', 'F' -> {
                up(count);
                moveTo(command == 'F' ? 0 : column);
            }
            case 'B', 'E' -> {
                down(Math.min(count, ROWS));
                moveTo(command == 'E' ? 0 : Math.min(column, COLUMNS));
            }
            case 'C' -> moveTo(column + Math.min(count, COLUMNS));
            case 'D' -> moveTo(column - count);
            case 'G' -> moveTo(Math.min(count, COLUMNS) - 1);
            case 'H', 'f' -> {
                // There is no fixed grid to go to, and a fresh line loses nothing.
                down(row().text.isEmpty() ? 0 : 1);
                moveTo(0);
            }
            case 'K' -> erase(number(parameters) == 0 ? column : 0);
            case 'J' -> {
                if (number(parameters) == 0) {
                    erase(column);
                    rows.subList(cursor + 1, rows.size()).clear();
                }
            }
            case 'h', 'l' -> {
                takesPastes = parameters.equals("?2004") ? command == 'h' : takesPastes;
                wraps = parameters.equals("?7") ? command == 'h' : wraps;
            }
            case 'n' -> {
                if (parameters.equals("6")) {
                    replies.accept("\033[" + ROWS + ";" + (column % COLUMNS + 1) + "R");
                }
            }
            case 'c' -> {
                if (parameters.matches("0?")) {
                    replies.accept("\033[?1;0c");
                }
            }
            default -> {}
        }
    }

    private static int number(String parameters) {
        int number = 0;
        for (int i = 0; i < Math.min(parameters.length(), 6) && Character.isDigit(parameters.charAt(i)); i++) {
            number = number * 10 + parameters.charAt(i) - '0';
        }
        return number;
    }

    private PtyRow row() {
        return rows.get(cursor);
    }

    private void moveTo(int target) {
        column = Math.clamp(target, 0, MAX_ROW_CHARS);
        redraws++;
    }

    /**
     * An editor may redraw its echo from a row that has left, and so push it down. That can be told only if it breaks its lines
     * itself; otherwise it counts rows that are one here.
     */
    private void up(int count) {
        if (!wraps && count > cursor && isHidden() && lastHidden != Long.MAX_VALUE) {
            lastHidden += Math.min(count - cursor, ROWS);
        }
        cursor = Math.max(0, cursor - count);
    }

    private void down(int count) {
        cursor += count;
        returned = false;
        redraws++;
        while (rows.size() <= cursor) {
            rows.add(new PtyRow());
        }
        while (cursor > ROWS) {
            releaseFirst();
        }
    }

    private void put(char next) {
        PtyRow row = row();
        reach(row);
        row.redrawn |= returned;
        if (column < row.text.length()) {
            row.redrawn = true;
            if (row.text.charAt(column) != next) {
                changeFrom(row, column);
            }
            row.text.setCharAt(column, next);
        } else {
            row.text.append(next);
        }
        column++;
        if (column >= MAX_ROW_CHARS) {
            shorten(row);
        }
    }

    private void shorten(PtyRow row) {
        int cut = column - VIEW_CHARS;
        cut -= Character.isLowSurrogate(row.text.charAt(cut)) ? 1 : 0;
        releaseAllBut(column - cut);
        row.text.delete(0, cut);
        row.given = Math.max(0, row.given - cut);
        row.settled = Math.max(0, row.settled - cut);
        column -= cut;
    }

    private void reach(PtyRow row) {
        if (row.text.length() < column) {
            row.text.repeat(' ', column - row.text.length());
        }
    }

    private void erase(int from) {
        PtyRow row = row();
        if (from < row.text.length()) {
            row.redrawn = true;
            changeFrom(row, from);
            row.text.setLength(from);
        }
    }

    private static void changeFrom(PtyRow row, int at) {
        if (at < row.given) {
            row.superseded |= row.given > row.settled;
            row.given = 0;
            row.settled = 0;
        }
    }

    private void releaseFirst() {
        PtyRow row = rows.removeFirst();
        if (gone > lastHidden) {
            emit(row, end(row));
            text.accept("\n");
        }
        gone++;
        cursor--;
    }

    /** Spaces at the end of a redrawn line only rubbed something out. */
    private static int end(PtyRow row) {
        int end = row.text.length();
        while (row.redrawn && end > 0 && row.text.charAt(end - 1) == ' ') {
            end--;
        }
        return end;
    }

    private void emit(PtyRow row, int end) {
        if (end > row.given) {
            text.accept((row.superseded ? "\n" : "") + row.text.substring(row.given, end));
            row.superseded = false;
            row.given = end;
        }
    }
}
