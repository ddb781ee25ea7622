package dev.reins.terminal.transcript;

import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionState;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The whole of a conversation. */
public final class Details {
    private Details() {}

    /** Rows within the width. */
    public static List<Line> lines(SessionState state, Path workspace, int width) {
        List<Line> rows = new ArrayList<>();
        for (Entry entry : state.entries()) {
            Line.all(Transcript.text(entry, workspace), Style.PLAIN).forEach(line -> rows.addAll(line.wrap(width)));
        }
        return rows;
    }
}
