package dev.reins.terminal.inspector;

import dev.reins.client.conventions.Words;
import dev.reins.diagnostics.frames.FrameLabels;
import dev.reins.diagnostics.frames.RecordedFrame;
import dev.reins.diagnostics.frames.RecordedFrame.RecordKind;
import dev.reins.diagnostics.frames.SearchText;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pane that shows one frame whole, and scrolls. */
final class FramePane {
    private static final int MAX_REMARKS = 3;
    private static final int CONTEXT_ROWS = 2;
    private static final int ENVELOPE_CHARS = 300;

    private final RecordedFrame frame;
    private JsonLayout layout;
    private int width = 80;
    private int top;
    private int page = 1;

    /** The index in the text of the latest match, or -1. */
    private int found = -1;

    private boolean revealing;

    /** An index in the text that the next view is to start at, or -1. */
    private int startIndex = -1;

    /** It opens at the first match. Without one, a {@code glance} passes over what all frames have in common. */
    FramePane(RecordedFrame frame, @Nullable SearchText search, boolean glance) {
        this.frame = frame;
        this.layout = layOut();
        if ((search == null || !find(search, 1)) && glance && !frame.method().isEmpty()) {
            String head = frame.text().substring(0, Math.min(frame.text().length(), ENVELOPE_CHARS));
            startIndex = head.indexOf(
                    !frame.update().isEmpty() ? "\"update\":" : frame.request() > 0 ? "\"result\":" : "\"params\":");
        }
    }

    RecordedFrame frame() {
        return frame;
    }

    private JsonLayout layOut() {
        boolean json = frame.kind() != RecordKind.STDERR
                && (frame.kind() != RecordKind.NOISE
                        || (frame.text().length() < 1 << 16 && frame.json().isObject()));
        return new JsonLayout(frame.text(), json, width);
    }

    void scroll(int rows) {
        top = Math.clamp((long) top + rows, 0, Integer.MAX_VALUE / 2);
    }

    void scrollPages(int pages) {
        scroll(pages * Math.max(1, page - 1));
    }

    /** Goes to the next match in this frame, forwards or backwards. False if there is no more. */
    boolean find(SearchText search, int step) {
        int next = step > 0 ? search.indexIn(frame.text(), found + 1) : -1;
        if (step < 0) {
            String text = frame.text();
            for (int at = search.indexIn(text, 0); at >= 0 && at < found; at = search.indexIn(text, at + 1)) {
                next = at;
            }
        }
        revealing = next >= 0;
        found = revealing ? next : found;
        return revealing;
    }

    /** At most so many rows, of which the first says what the frame is. */
    List<Line> view(int cells, int height, @Nullable RecordedFrame partner, @Nullable SearchText search) {
        if (cells - 1 != width) {
            int start = layout.startOf(layout.rowsUpTo(top + 1) - 1);
            width = Math.max(1, cells - 1);
            layout = layOut();
            top = layout.rowOf(start);
        }
        List<Line> rows = new ArrayList<>();
        FrameLabels.remarks(frame).stream()
                .limit(Math.min(MAX_REMARKS, Math.max(0, height - 3)))
                .forEach(remark -> rows.add(Line.of(" ! " + InspectorText.visible(remark), Style.WARNING)));
        page = Math.max(1, height - 1 - rows.size());
        if (startIndex >= 0) {
            top = layout.rowOf(startIndex);
            startIndex = -1;
        } else if (revealing) {
            int row = layout.rowOf(found);
            top = row >= top && row < top + page ? top : Math.max(0, row - Math.min(CONTEXT_ROWS, page - 1));
            revealing = false;
        }
        int known = layout.rowsUpTo(top + page + 1);
        top = Math.clamp(known - page, 0, top);
        for (int row = top; row < Math.min(known, top + page); row++) {
            rows.add(Line.of(" ").plus(InspectorText.highlighted(layout.line(row), search)));
        }
        rows.addFirst(InspectorText.rule(title(partner), extent(known > top + page), cells));
        return rows.subList(0, Math.min(rows.size(), height));
    }

    private Line title(@Nullable RecordedFrame partner) {
        Line title = Line.of(frame.number() + " ", Style.STRONG)
                .plus(Words.of(frame.from()) + " " + Words.of(frame.kind()), FrameRows.styleOf(frame));
        if (partner != null) {
            boolean asks = frame.kind() == RecordKind.REQUEST;
            String latency = FrameLabels.latency(asks ? partner : frame);
            String link = (asks ? " · answered by " : " · answers ") + partner.number();
            title = title.plus(link + (latency.isEmpty() ? "" : " after " + latency), Style.MUTED);
        }
        return title;
    }

    private Line extent(boolean more) {
        String size = InspectorText.count(frame.text().length(), "character");
        long percent = more ? 100L * layout.startOf(top + page) / frame.text().length() : 100;
        return Line.of(more || top > 0 ? percent + "% of " + size : size, Style.MUTED);
    }
}
