package dev.reins.terminal.inspector;

import static dev.reins.terminal.inspector.InspectorText.count;
import static dev.reins.terminal.inspector.InspectorText.number;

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
        Line where = Line.of(session.isEmpty() ? "" : "session ", Style.MUTED).plus(InspectorText.visible(session));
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
        long all = inspected.log().last() - inspected.log().first() + 1L;
        String place = list.isFollowing() || list.size() == 0 ? "" : number(list.position() + 1L) + " of ";
        String size =
                browser.filter().isEmpty() ? count(list.size(), "frame") : number(list.size()) + " in " + number(all);
        return Line.of(place + size, Style.MUTED);
    }

    /** What the list leaves out, or an empty line. */
    Line omissions() {
        int dropped = inspected.log().first() - 1;
        String filter = browser.filter();
        Line line = Line.of(filter.isEmpty() ? "" : " filter ", Style.ACCENT).plus(filter);
        String limit = " ! Past the limit: the first " + count(dropped, "frame") + " are no longer kept";
        return line.plus(dropped == 0 ? "" : limit, Style.WARNING);
    }
}
