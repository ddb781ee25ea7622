package dev.reins.terminal.inspector;

import dev.reins.diagnostics.probe.WaitingRequest;
import dev.reins.store.masking.Masker;
import dev.reins.terminal.dialog.DialogLayout;
import dev.reins.terminal.dialog.VisibleText;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The rows that show the waiting request and the keys that answer it. */
record RequestPanel(WaitingRequest request, Masker masker, int width) {
    private static final int MAX_KEYS = 9;
    private static final Line MARGIN = Line.of("   ");
    private static final Style KEY = Style.ACCENT.withBold();

    /** At most so many rows, of which the legend has the first claim. */
    List<Line> rows(int height, int queued, List<Line> legend) {
        Line name = Line.of(InspectorText.visible(request.name()), Style.WARNING.withBold());
        Line title = name.plus(" " + visible(request.subject()));
        List<Line> rows = new ArrayList<>(title.wrap(width, Line.of(" ? ", Style.WARNING), MARGIN));
        if (!request.command().isEmpty()) {
            rows.addAll(Line.of("$ " + visible(request.command())).wrap(width, MARGIN, MARGIN));
        }
        int room = Math.max(1, height - legend.size() - 1);
        rows = Line.concat(DialogLayout.firstRows(rows, room, width), legend);
        if (rows.size() < height) {
            Line behind = Line.of(queued > 0 ? InspectorText.number(queued) + " more queued" : "", Style.WARNING);
            rows.addFirst(InspectorText.rule(Line.EMPTY, behind, width));
        }
        return rows.subList(0, Math.clamp(height, 0, rows.size()));
    }

    /** Until it is {@code armed} its rows are blank, so that nothing moves when the keys come. No option is cut in two. */
    List<Line> legend(boolean armed, boolean takesDigits, boolean takesEsc) {
        Stream<String> options = request.options().stream().limit(MAX_KEYS).map(WaitingRequest.AnswerOption::name);
        List<String> names = request.isPermission() ? options.toList() : List.of("Write a reply");
        List<Line> entries = new ArrayList<>();
        for (String name : names) {
            entries.add(Line.of("[" + (entries.size() + 1) + "]", takesDigits ? KEY : Style.MUTED)
                    .plus(" " + visible(name)));
        }
        if (takesEsc) {
            entries.add(Line.of("[esc]", KEY).plus(" " + request.refusal()));
        }
        List<Line> rows = Line.flow(entries, MARGIN, Line.of("  "), width);
        return armed ? rows : Collections.nCopies(rows.size(), Line.EMPTY);
    }

    private String visible(String text) {
        return VisibleText.text(InspectorText.visible(masker.text(text)));
    }
}
