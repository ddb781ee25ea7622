package dev.reins.terminal.inspector;

import dev.reins.terminal.dialog.Pager;
import dev.reins.terminal.text.Columns;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.List;

/** The inspector's help page. */
final class InspectorHelp {
    private static final String LIST = """
            ↑ ↓ PgUp PgDn\tMove; also k, j, b and Space
            Home End\tThe first frame; the newest, and follow what comes. Also g and G
            Enter\tThe whole frame, in which ← and → go to its neighbours
            v\tHide or show the selected frame
            p\tFrom a request to its response, and back
            !\tThe next error, noise or forgiven frame
            / n N\tSearch; the next match; the one before
            f F\tFilter; clear the filter
            c\tCopy the frame
            """;

    private static final String FILTER = """
            word "two words"\tAnywhere in the frame, in any case
            -TERM\tFrames that the term does not choose
            method:tool,plan\tA part of the method or of the update's kind
            kind:request\tOr notification, response, error, noise, stderr, event
            from:agent\tOr client, reins
            id:3 session:ID\tA request and its response; one session
            is:problem\tOr is:forgiven
            """;

    private static final String BOX = """
            TEXT\tA prompt; /prompt TEXT if it looks like something else
            {…}\tA frame, as you wrote it
            /call METHOD {params}\tA request, with the next id and the session's
            /notify METHOD {params}\tA notification
            /raw TEXT\tA line that need not be JSON
            /new\tOpen another session
            /restart [bare]\tConnect again; bare leaves the handshake to you
            Ctrl+X\tCancel the turn; also /cancel
            1 to 9, Esc\tAnswer the waiting request, while the box is empty
            Ctrl+P Ctrl+N Ctrl+R\tWhat you sent before
            Tab\tTo the list, and back. There, e edits a frame or starts a reply
            Ctrl+C\tClear the box, or else quit
            """;

    private InspectorHelp() {}

    static Pager open(boolean sending) {
        return new Pager(" The inspector", width -> lines(sending, width), false);
    }

    private static List<Line> lines(boolean sending, int width) {
        List<Line> box = sending ? section("In the box", BOX, width) : List.of();
        List<Line> lines = Line.concat(box, section("In the list", LIST, width), section("In a filter", FILTER, width));
        return lines.subList(1, lines.size());
    }

    private static List<Line> section(String heading, String table, int width) {
        return Line.concat(
                List.of(Line.EMPTY, Line.of(" " + heading, Style.STRONG)), Columns.of(table, width, Style.ACCENT));
    }
}
