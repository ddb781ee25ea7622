package dev.reins.terminal.inspector;

import dev.reins.diagnostics.frames.FrameLog;
import dev.reins.diagnostics.frames.RecordingFollower;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.function.Supplier;

/**
 * The log of frames that the inspector shows, with its name and state.
 *
 * @param live whether more frames are to be expected, so that the view starts at the end
 * @param state a few words for the header
 * @param alert a row that must not be missed, or an empty line
 */
public record InspectedLog(String name, FrameLog log, boolean live, Supplier<Line> state, Supplier<Line> alert) {
    /** A file that is being read into the log. */
    public static InspectedLog followed(String name, FrameLog log, boolean live, RecordingFollower follower) {
        return new InspectedLog(name, log, live, () -> state(follower.status()), () -> {
            String failure = follower.status().failure();
            return failure == null ? Line.EMPTY : Line.of("✗ ", Style.BAD).plus(failure);
        });
    }

    /** With an alert that goes before its own. */
    public InspectedLog alerting(Supplier<Line> urgent) {
        return new InspectedLog(name, log, live, state, () -> {
            Line line = urgent.get();
            return line.isEmpty() ? alert.get() : line;
        });
    }

    private static Line state(RecordingFollower.FollowerStatus status) {
        if (status.loading()) {
            return Line.of("● ", Style.ACCENT).plus("reading");
        }
        return status.damaged() == 0
                ? Line.EMPTY
                : Line.of("! " + InspectorText.count(status.damaged(), "damaged line") + " skipped", Style.WARNING);
    }
}
