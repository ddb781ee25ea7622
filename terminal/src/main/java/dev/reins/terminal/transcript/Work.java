package dev.reins.terminal.transcript;

import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of something that runs and ends: a tool call, a command, a subagent or a compaction. They are printed when it
 * ends or can be waited for no longer, and once more whenever it has ended in a way that reads differently.
 */
final class Work implements Part {
    /** How the work looks as it is now. */
    @FunctionalInterface
    interface Look {
        List<Line> lines(Line remark, int width);
    }

    private static final Line UNFINISHED = Line.of(" · not finished", Style.MUTED);

    private final Spool spool;
    private Look look = (_, _) -> List.of();
    private Line verdict = Line.EMPTY;
    private boolean done;
    private boolean waiting;
    private boolean ended;
    private boolean hidden;
    private List<String> printed = List.of();
    private int printedWidth;

    /** The rows at {@link #cachedWidth}, since a diff is too dear to work out for every frame. */
    private @Nullable List<Line> cached;

    private int cachedWidth;

    Work(Spool spool) {
        this.spool = spool;
    }

    /** Takes its place as a new entry. */
    void begin() {
        waiting = true;
        spool.follow(this);
    }

    void update(boolean isDone, Look current) {
        look = current;
        done = isDone;
        changed();
    }

    /** What the look reads has changed. */
    void changed() {
        cached = null;
        if (done && !waiting && !hidden) {
            waiting = true;
            spool.add(this);
        }
    }

    /** There is more output, which is no reason to print the rows again. */
    void grew() {
        cached = null;
    }

    /** False, with no change, if the rows are past changing. */
    boolean remark(Line remark) {
        if (!waiting || isOver()) {
            return false;
        }
        verdict = remark;
        cached = null;
        return true;
    }

    void hide() {
        hidden = true;
        cached = null;
    }

    @Override
    public List<Line> take(int width) {
        if (!isOver()) {
            return List.of();
        }
        List<Line> lines = preview(width);
        if (!lines.isEmpty()) {
            printed = texts(lines);
            printedWidth = width;
        }
        waiting = false;
        ended = true;
        cached = null;
        return lines;
    }

    @Override
    public List<Line> preview(int width) {
        if (cached == null || cachedWidth != width) {
            Line remark = verdict.plus(ended && !done ? UNFINISHED : Line.EMPTY);
            boolean same = !printed.isEmpty() && printed.equals(texts(look.lines(remark, printedWidth)));
            cached = hidden || same ? List.of() : look.lines(remark, width);
            cachedWidth = width;
        }
        return cached;
    }

    @Override
    public boolean isOver() {
        return done || ended || hidden;
    }

    @Override
    public void end() {
        ended = true;
        cached = null;
    }

    @Override
    public boolean isWork() {
        return true;
    }

    private static List<String> texts(List<Line> lines) {
        return lines.stream().map(Line::text).toList();
    }
}
