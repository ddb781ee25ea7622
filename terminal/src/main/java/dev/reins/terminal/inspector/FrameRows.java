package dev.reins.terminal.inspector;

import dev.reins.diagnostics.frames.FrameLabels;
import dev.reins.diagnostics.frames.FrameLog;
import dev.reins.diagnostics.frames.RecordedFrame;
import dev.reins.diagnostics.frames.RecordedFrame.RecordKind;
import dev.reins.diagnostics.frames.SearchText;
import dev.reins.terminal.text.Colour;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lays out frames as a table, one to a row. Columns give way as the window narrows. */
record FrameRows(
        FrameLog log,
        int width,
        boolean live,
        @Nullable RecordedFrame selection,
        @Nullable SearchText search) {
    private static final int WIDE = 110;
    private static final int WITH_HOURS = 90;
    private static final int USUAL = 72;
    private static final int NARROW = 44;
    private static final int SUBJECT_CELLS = 24;
    private static final int ID_CELLS = 10;

    List<Line> of(List<RecordedFrame> frames) {
        int digits = Math.max(3, Integer.toString(log.last()).length());
        return frames.stream().map(frame -> row(frame, digits)).toList();
    }

    /** What the client sends and what the agent sends each have a colour. */
    static Style styleOf(RecordedFrame frame) {
        return switch (frame.kind()) {
            case ERROR -> Style.BAD;
            case NOISE -> Style.WARNING;
            case STDERR -> Style.MUTED;
            case EVENT -> Style.PLAIN.in(Colour.MAGENTA);
            case REQUEST, RESPONSE, NOTIFICATION ->
                frame.from() == RecordedFrame.FrameSender.CLIENT ? Style.ACCENT : Style.GOOD;
        };
    }

    private Line row(RecordedFrame frame, int digits) {
        RecordedFrame partner = log.partner(frame);
        boolean chosen = selection != null && selection.number() == frame.number();
        boolean paired = selection != null && partner != null && selection.number() == partner.number();
        Style quiet = chosen ? Style.STRONG : Style.MUTED;
        Line row = Line.of(chosen ? "▌" : paired ? "╎" : " ", Style.ACCENT);
        if (width >= NARROW) {
            String number = Integer.toString(frame.number());
            row = row.plus(" ".repeat(Math.max(0, digits - number.length())) + number + " ", quiet);
        }
        if (width >= USUAL && frame.time() != null) {
            row = row.plus(FrameLabels.time(frame).substring(width >= WITH_HOURS ? 0 : 3) + " ", quiet);
        }
        Style style = styleOf(frame);
        row = row.plus(FrameLabels.arrow(frame) + " ", style)
                .plus(Line.of(kind(frame.kind()), style).pad(width >= WIDE ? 9 : 4))
                .plus(InspectorText.highlighted(content(frame, chosen), search));
        return InspectorText.spread(row, width >= NARROW ? timing(frame, partner) : Line.EMPTY, width);
    }

    private String kind(RecordKind kind) {
        return switch (kind) {
            case REQUEST -> width >= WIDE ? "request" : "req";
            case NOTIFICATION -> width >= WIDE ? "notify" : "ntf";
            case RESPONSE -> width >= WIDE ? "response" : "res";
            case ERROR -> width >= WIDE ? "error" : "err";
            case NOISE -> width >= WIDE ? "noise" : "???";
            case STDERR -> width >= WIDE ? "stderr" : "log";
            case EVENT -> width >= WIDE ? "reins" : "";
        };
    }

    private Line content(RecordedFrame frame, boolean chosen) {
        String summary = InspectorText.visible(frame.summary());
        Style plain = chosen ? Style.STRONG : Style.PLAIN;
        boolean notice = frame.kind() == RecordKind.EVENT && frame.update().equals("notice");
        if (notice || frame.kind() == RecordKind.NOISE || frame.kind() == RecordKind.STDERR) {
            return Line.of(summary, chosen ? plain : styleOf(frame));
        }
        Line subject = Line.of(
                InspectorText.visible(frame.subject()), frame.kind() == RecordKind.REQUEST ? Style.STRONG : plain);
        if (!frame.id().isEmpty()) {
            Line id = Line.of("#" + InspectorText.visible(frame.id()), Style.MUTED);
            subject = subject.plus(frame.subject().isEmpty() ? "" : " ").plus(id.cut(ID_CELLS));
        }
        Line content = subject.pad(width >= WIDE ? SUBJECT_CELLS + 6 : width >= USUAL ? SUBJECT_CELLS - 4 : 0)
                .plus(" ");
        List<String> remarks = FrameLabels.remarks(frame);
        if (!remarks.isEmpty()) {
            content = content.plus("! " + InspectorText.visible(String.join("; ", remarks)) + " ", Style.WARNING);
        }
        return content.plus(summary, frame.kind() == RecordKind.ERROR ? Style.BAD : plain);
    }

    private Line timing(RecordedFrame frame, @Nullable RecordedFrame partner) {
        if (frame.kind() == RecordKind.REQUEST && partner == null) {
            return Line.of(live && !log.isCutOff(frame) ? "waiting" : "no reply", Style.WARNING);
        }
        return Line.of(FrameLabels.latency(frame), Style.MUTED);
    }
}
