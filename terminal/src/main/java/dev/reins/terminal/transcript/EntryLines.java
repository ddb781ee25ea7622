package dev.reins.terminal.transcript;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.conventions.Marks;
import dev.reins.client.model.Activity;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.TurnResult;
import dev.reins.present.wording.Escapes;
import dev.reins.present.wording.FailureText;
import dev.reins.present.wording.ToolResults;
import dev.reins.store.history.UserContent;
import dev.reins.terminal.markdown.MarkdownStream;
import dev.reins.terminal.text.Colour;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.tools.StatusMark;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lays out the entries that are neither an answer nor a tool call: prompts, thoughts, notices and the like. */
final class EntryLines {
    static final Style THOUGHT = Style.MUTED.withItalic();
    static final Line THOUGHT_SIGN = Line.of("∴ ", Style.MUTED);
    static final Line INDENT = Line.of("  ");

    private static final Line PROMPT_SIGN = Line.of("› ", Style.ACCENT.withBold());
    private static final int EXCERPT_ROWS = 3;
    private static final int EXCERPT_CHARS = 800;

    private EntryLines() {}

    /** The user's words as they were typed, under the name of the peer whose words they are, if they are another's. */
    static List<Line> prompt(@Nullable String author, CharSequence text, int width) {
        var message = new Entry.Message("", Entry.Message.Role.USER, List.of(new Content.Text(text.toString())));
        Line name = Line.of(author == null ? "" : Escapes.oneLine(author), Style.ACCENT)
                .cut(width);
        return Line.concat(name.unlessEmpty(), withSign(PROMPT_SIGN, UserContent.text(message), Style.STRONG, width));
    }

    /** The latest reasoning while it streams, and its beginning once it has ended. */
    static List<Line> thought(CharSequence text, boolean ended, int width) {
        if (ended) {
            return excerpt(THOUGHT_SIGN, text, THOUGHT, width);
        }
        // The start moves in steps, so that the rows are not broken anew with every chunk.
        int from = Math.max(0, text.length() / EXCERPT_CHARS - 1) * EXCERPT_CHARS;
        List<Line> rows = restyled(text.subSequence(from, text.length()), THOUGHT, width);
        return indented(THOUGHT_SIGN, rows.subList(Math.max(0, rows.size() - EXCERPT_ROWS), rows.size()));
    }

    /** The first few rows of a Markdown text, in one style, after a sign of two cells. */
    static List<Line> excerpt(Line sign, CharSequence text, Style style, int width) {
        List<Line> rows = restyled(head(text, EXCERPT_CHARS), style, width);
        if (rows.size() > EXCERPT_ROWS || (text.length() > EXCERPT_CHARS && !rows.isEmpty())) {
            rows = new ArrayList<>(rows.subList(0, Math.min(rows.size(), EXCERPT_ROWS)));
            rows.add(rows.removeLast().plus(" …", Style.MUTED).cut(room(width)));
        }
        return indented(sign, rows);
    }

    static String head(CharSequence text, int most) {
        int end = Math.min(text.length(), most);
        return text.subSequence(0, end < text.length() && Character.isLowSurrogate(text.charAt(end)) ? end - 1 : end)
                .toString();
    }

    static List<Line> notice(Entry.Notice notice, int width) {
        String title = notice.title();
        if (Marks.isStop(notice)) {
            return title.equals(Marks.CANCELLED) ? muted("⊘ ", title, width) : warning(title, width);
        } else if (Marks.isAnswer(notice)) {
            String[] outcome = (notice.description() + "\n").split("\n", 2);
            return Line.concat(
                    muted("? ", title + " · " + PermissionNotes.own(outcome[0]), width), detail(outcome[1], width));
        }
        List<Line> heading = switch (notice.severity()) {
            case "error" -> withSign(Line.of("✗ ", Style.BAD), FailureText.gist(title), Style.BAD, width);
            case "warning" -> warning(title, width);
            default -> muted("· ", title, width);
        };
        return Line.concat(heading, detail(notice.description(), width));
    }

    static List<Line> summary(Entry.Summary summary, int width) {
        return Line.concat(muted("≡ ", "Summary of turn " + summary.turn(), width), detail(summary.text(), width));
    }

    /** Nothing but for a turn with no answer. */
    static List<Line> ending(TurnResult result, int width) {
        return warning(FailureText.warning(result), width);
    }

    static List<Line> compaction(Entry.Compaction compaction, Line remark, int width) {
        StatusMark mark = StatusMark.of(compaction.status());
        Line title = switch (mark) {
            case DONE -> Line.of("Context compacted");
            case FAILED -> Line.of("Compaction failed", Style.BAD);
            default -> Line.of("Compacting the context");
        };
        return Line.concat(mark.row(title, remark, width), detail(compaction.error(), width));
    }

    static List<Line> subagent(Entry.Subagent subagent, Line remark, int width) {
        StatusMark mark = mark(subagent);
        Style style = mark == StatusMark.FAILED ? Style.BAD : Style.PLAIN.in(Colour.MAGENTA);
        Line waits = Line.of(subagent.activity() == Activity.NEEDS_USER ? " · waits for you" : "", Style.WARNING);
        return mark.row(Line.of("Subagent: " + name(subagent), style), waits.plus(remark), width);
    }

    static String name(Entry.Subagent subagent) {
        return Escapes.oneLine(requireNonNullElse(subagent.title(), subagent.sessionId()));
    }

    static StatusMark mark(Entry.Subagent subagent) {
        boolean waits = subagent.activity() == Activity.NEEDS_USER || subagent.activity() == Activity.UNKNOWN;
        return waits ? StatusMark.WAITING : StatusMark.of(ToolResults.statusOf(subagent));
    }

    /** Who a relayed message is from or to, given the names of those that are subagents. */
    static Line relay(@Nullable String sender, @Nullable String recipient, int width) {
        String route = sender != null ? "← From " + sender : recipient != null ? "→ To " + recipient : "→ Message";
        return Line.of(route + (sender != null && recipient != null ? " to " + recipient : ""), Style.MUTED)
                .cut(width);
    }

    /** Muted text under a heading, if there is any. */
    static List<Line> detail(@Nullable String text, int width) {
        return withSign(INDENT, requireNonNullElse(text, ""), Style.MUTED, width);
    }

    private static List<Line> muted(String sign, String text, int width) {
        return withSign(Line.of(sign, Style.MUTED), text, Style.MUTED, width);
    }

    private static List<Line> warning(String text, int width) {
        return withSign(Line.of("! ", Style.WARNING.withBold()), text, Style.PLAIN, width);
    }

    /** Plain text after a sign, with its further rows indented. */
    private static List<Line> withSign(Line sign, String text, Style style, int width) {
        return indented(sign, Line.wrapAll(Line.all(Escapes.strip(text).strip(), style), room(width)));
    }

    static List<Line> indented(Line sign, List<Line> rows) {
        List<Line> all = new ArrayList<>();
        rows.forEach(row -> all.add(all.isEmpty() ? sign.plus(row) : row.isEmpty() ? row : INDENT.plus(row)));
        return all;
    }

    static int room(int width) {
        return Math.max(1, Math.min(width, MarkdownStream.MAX_PROSE_CELLS) - INDENT.width());
    }

    private static List<Line> restyled(CharSequence markdown, Style style, int width) {
        return MarkdownStream.render(markdown, room(width)).stream()
                .filter(line -> !line.text().isBlank())
                .map(line -> Line.of(line.spaced().text(), style).cut(room(width)))
                .toList();
    }
}
