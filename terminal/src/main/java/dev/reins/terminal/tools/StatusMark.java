package dev.reins.terminal.tools;

import dev.reins.client.model.Status;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.List;

/** The sign that shows how a task stands. Each has a shape of its own, so colour only repeats it. */
public enum StatusMark {
    WAITING,
    RUNNING,
    DONE,
    FAILED,
    CANCELLED;

    private static final int MAX_TITLE_ROWS = 3;

    public static StatusMark of(Status status) {
        return switch (status.value()) {
            case "completed" -> DONE;
            case "failed" -> FAILED;
            case "cancelled" -> CANCELLED;
            case "in_progress" -> RUNNING;
            default -> WAITING;
        };
    }

    public boolean isFinal() {
        return this != WAITING && this != RUNNING;
    }

    /** This sign, a title that is cut short if it needs more than a few rows, and a remark that never is. */
    public List<Line> row(Line title, Line remark, int width) {
        Line suffix = this == CANCELLED ? remark.plus(" · cancelled", Style.MUTED) : remark;
        Line shortened = title.cut(Math.max(1, MAX_TITLE_ROWS * (width - 2) * 3 / 4));
        return shortened.plus(suffix).wrap(width, sign(), Line.of("  "));
    }

    public Line sign() {
        return switch (this) {
            case WAITING -> Line.of("○ ", Style.MUTED);
            case RUNNING -> Line.of("● ", Style.ACCENT);
            case DONE -> Line.of("✓ ", Style.GOOD);
            case FAILED -> Line.of("✗ ", Style.BAD);
            case CANCELLED -> Line.of("⊘ ", Style.MUTED);
        };
    }
}
