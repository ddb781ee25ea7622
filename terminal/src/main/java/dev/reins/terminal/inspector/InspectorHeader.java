package dev.reins.terminal.inspector;

import dev.reins.diagnostics.frames.FrameLog;
import dev.reins.diagnostics.frames.RecordedFrame;
import dev.reins.diagnostics.probe.ProbeStatus;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows above the frames: what is inspected, how it stands, its session, and where in the list we are. */
final class InspectorHeader {
    private final InspectedLog inspected;
    private final FrameBrowser browser;

    /** In a recording, that of the latest selected frame that named one. */
    private String session = "";

    InspectorHeader(InspectedLog inspected, FrameBrowser browser) {
        this.inspected = inspected;
        this.browser = browser;
    }

    /** The first row gives way in a short window. */
    List<Line> rows(int width, boolean tall, @Nullable ProbeStatus status) {
        RecordedFrame selection = browser.list().selection();
        if (status != null) {
            session = status.session();
        } else if (selection != null && !selection.session().isEmpty()) {
            session = selection.session();
        }
        Line where = session.isEmpty()
                ? Line.EMPTY
                : Line.of("session ", Style.MUTED).plus(InspectorText.visible(session));
        Line rule = InspectorText.rule(where, position(), width);
        if (!tall) {
            return List.of(rule);
        }
        Line title = Line.of(" ◆ ", Style.ACCENT).plus(InspectorText.visible(inspected.name()), Style.STRONG);
        if (status != null && !status.agent().isEmpty() && !status.agent().equals(inspected.name())) {
            title = title.plus(" · " + InspectorText.visible(status.agent()), Style.MUTED);
        }
        return List.of(InspectorText.spread(title, inspected.state().get().plus(" "), width), rule);
    }

    private Line position() {
        FrameList list = browser.list();
        FrameLog log = inspected.log();
        String place =
                list.isFollowing() || list.size() == 0 ? "" : InspectorText.number(list.position() + 1L) + " of ";
        return Line.of(
                browser.filter().isEmpty()
                        ? place + InspectorText.count(list.size(), "frame")
                        : place + InspectorText.number(list.size()) + " in "
                                + InspectorText.number(log.last() - log.first() + 1L),
                Style.MUTED);
    }

    /** What the list leaves out, or an empty line. */
    Line omissions() {
        int dropped = inspected.log().first() - 1;
        Line line = browser.filter().isEmpty()
                ? Line.EMPTY
                : Line.of(" filter ", Style.ACCENT).plus(browser.filter());
        return dropped == 0
                ? line
                : line.plus(
                        " ! Past the limit: the first " + InspectorText.count(dropped, "frame") + " are no longer kept",
                        Style.WARNING);
    }
}
