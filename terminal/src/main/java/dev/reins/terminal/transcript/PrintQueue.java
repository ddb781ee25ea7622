package dev.reins.terminal.transcript;

import dev.reins.terminal.text.Line;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The queue of the blocks that wait to be printed. It puts the blank lines between them. */
final class PrintQueue {
    /** A task that is still running is printed as it stands once this many rows wait behind it. */
    private static final int MAX_HELD_ROWS = 16;

    /** About how many rows of a backlog are laid out between two keys. */
    private static final int BATCH_ROWS = 500;

    private final Deque<PrintBlock> blocks = new ArrayDeque<>();

    /** The blocks that may overtake what is unfinished. */
    private final List<PrintBlock> notes = new ArrayList<>();

    /** The text that the next entry will end. */
    private @Nullable PrintBlock open;

    private @Nullable PrintBlock lastPrinted;
    private boolean behind;

    /** Adds a new entry, which ends the text before it. */
    void follow(PrintBlock block) {
        endText();
        blocks.add(block);
        open = block.isTask() ? null : block;
    }

    /** Adds something that leaves a streaming text open, and waits for it. */
    void add(PrintBlock block) {
        blocks.add(block);
    }

    /** Adds something that waits for nothing unfinished. */
    void note(PrintBlock block) {
        blocks.add(block);
        notes.add(block);
    }

    void remove(PrintBlock block) {
        blocks.remove(block);
    }

    void endText() {
        if (open != null) {
            open.end();
            open = null;
        }
    }

    void endAll() {
        blocks.forEach(PrintBlock::end);
    }

    /** Something else has been printed, so a blank line comes before whatever is next. */
    void interrupt() {
        lastPrinted = _ -> List.of();
    }

    boolean isBehind() {
        return behind;
    }

    /** Unless it is to take {@code all}, it stops after a batch, and is then behind. */
    List<Line> take(int width, boolean all) {
        List<Line> lines = new ArrayList<>();
        behind = false;
        while (!blocks.isEmpty()) {
            PrintBlock head = blocks.getFirst();
            if (!all && (head.isLong() || lines.size() >= BATCH_ROWS)) {
                print(head, head.isLong() ? head.takeStart(width) : List.of(), lines);
                behind = true;
                return lines;
            }
            if (head.isTask() && !head.isOver() && holdsBackTooMuch()) {
                head.end();
            }
            print(head, head.take(width), lines);
            if (!head.isOver()) {
                break;
            }
            blocks.removeFirst();
        }
        for (PrintBlock note : notes) {
            if (blocks.remove(note)) {
                print(note, note.take(width), lines);
            }
        }
        notes.clear();
        return lines;
    }

    /** The last rows of what has not been taken, with the blank lines that they will have when they are. */
    List<Line> live(int width, int maxRows) {
        if (behind) {
            return List.of();
        }
        Deque<Line> rows = new ArrayDeque<>();
        PrintBlock below = null;
        for (Iterator<PrintBlock> each = blocks.descendingIterator(); each.hasNext() && rows.size() < maxRows; ) {
            PrintBlock block = each.next();
            List<Line> lines = block.preview(width);
            if (!lines.isEmpty() && below != null && needBlankLine(block, below)) {
                rows.addFirst(Line.EMPTY);
            }
            for (int i = lines.size() - 1; i >= 0 && rows.size() < maxRows; i--) {
                lines.get(i).wrap(width).reversed().forEach(row -> rows.addFirst(row.cut(width)));
            }
            below = lines.isEmpty() ? below : block;
        }
        boolean setApart = below != null && needBlankLine(lastPrinted, below);
        if (setApart && !rows.getFirst().isEmpty()) {
            rows.addFirst(Line.EMPTY);
        }
        return rows.stream().skip(Math.max(0, rows.size() - maxRows)).toList();
    }

    private void print(PrintBlock block, List<Line> taken, List<Line> lines) {
        if (!taken.isEmpty()) {
            if (needBlankLine(lastPrinted, block) && !taken.getFirst().isEmpty()) {
                lines.add(Line.EMPTY);
            }
            lines.addAll(taken);
            lastPrinted = block;
        }
    }

    private static boolean needBlankLine(@Nullable PrintBlock above, PrintBlock below) {
        return above != null && !above.equals(below) && !(above.isTask() && below.isTask());
    }

    private boolean holdsBackTooMuch() {
        int rows = 0;
        for (Iterator<PrintBlock> each = blocks.iterator(); each.hasNext() && rows < MAX_HELD_ROWS; ) {
            rows += each.next().waitingRows(MAX_HELD_ROWS);
        }
        return rows >= MAX_HELD_ROWS;
    }
}
