package dev.reins.terminal.transcript;

import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of something that runs and ends: a tool call, a command, a subagent or a compaction. They are printed when it
 * ends or can be waited for no longer, and once more whenever it has ended in a way that reads differently.
 */
final class TaskBlock implements PrintBlock {
    /** Lays out the task as it is now. */
    @FunctionalInterface
    interface TaskRenderer {
        List<Line> lines(Line remark, int width);
    }

    private static final Line UNFINISHED = Line.of(" · not finished", Style.MUTED);

    private final PrintQueue queue;
    private TaskRenderer renderer = (_, _) -> List.of();
    private Line permissionNote = Line.EMPTY;
    private boolean done;
    private boolean waiting;
    private boolean ended;
    private boolean hidden;
    private List<String> printed = List.of();
    private int printedWidth;

    /** The rows at {@link #cachedWidth}, since a diff is too dear to work out for every frame. */
    private @Nullable List<Line> cached;

    private int cachedWidth;

    TaskBlock(PrintQueue queue) {
        this.queue = queue;
    }

    /** Takes its place as a new entry. */
    void begin() {
        waiting = true;
        queue.follow(this);
    }

    void update(boolean isDone, TaskRenderer current) {
        renderer = current;
        done = isDone;
        changed();
    }

    /** What the renderer reads has changed. */
    void changed() {
        cached = null;
        if (done && !waiting && !hidden) {
            waiting = true;
            queue.add(this);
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
        permissionNote = remark;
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
            Line remark = permissionNote.plus(ended && !done ? UNFINISHED : Line.EMPTY);
            boolean same = !printed.isEmpty() && printed.equals(texts(renderer.lines(remark, printedWidth)));
            cached = hidden || same ? List.of() : renderer.lines(remark, width);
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
    public boolean isTask() {
        return true;
    }

    private static List<String> texts(List<Line> lines) {
        return lines.stream().map(Line::text).toList();
    }
}
