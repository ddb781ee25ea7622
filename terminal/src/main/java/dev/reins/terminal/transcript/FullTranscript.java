package dev.reins.terminal.transcript;

import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionState;
import dev.reins.present.wording.CallTerminals;
import dev.reins.terminal.markdown.MarkdownStream;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.tools.ContentText;
import dev.reins.terminal.tools.FieldLines;
import dev.reins.terminal.tools.ToolDetails;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Lays out the whole of a conversation, with nothing shortened. */
final class FullTranscript {
    /** Subagents are indented only while that leaves this much room. */
    private static final int MIN_NESTED_CELLS = 30;

    private static final Line UNKNOWN = Line.of("· An entry of an unknown kind", Style.MUTED);

    private static final Line BAR = Line.of("  │ ", Style.MUTED);

    private final SessionState state;
    private final PermissionNotes notes;
    private final PlanVersions plans;
    private final Path workspace;
    private final int width;
    private final CallTerminals terminals;
    private final Map<String, String> subagentNames = new HashMap<>();

    FullTranscript(SessionState state, PermissionNotes notes, PlanVersions plans, Path workspace, int width) {
        this.state = state;
        this.notes = notes;
        this.plans = plans;
        this.workspace = workspace;
        this.width = width;
        this.terminals = new CallTerminals(state.entries());
        for (Entry entry : state.entries()) {
            if (entry instanceof Entry.Subagent subagent) {
                subagentNames.put(subagent.sessionId(), EntryLines.name(subagent));
            }
        }
    }

    /** Rows within the width. */
    List<Line> lines() {
        List<Line> rows = new ArrayList<>();
        for (Entry entry : state.entries()) {
            addBlock(of(entry), rows);
            notes.after(entry.id()).forEach(note -> addBlock(note.row(width), rows));
        }
        if (state.lastTurn() != null) {
            addBlock(EntryLines.ending(state.lastTurn(), width), rows);
        }
        return rows;
    }

    private void addBlock(List<Line> block, List<Line> rows) {
        if (!block.isEmpty() && !rows.isEmpty()) {
            rows.add(Line.EMPTY);
        }
        for (Line line : block) {
            if (line.width() <= width) {
                rows.add(line.spaced());
            } else {
                line.wrap(width).forEach(row -> rows.add(row.cut(width)));
            }
        }
    }

    private List<Line> of(Entry entry) {
        return switch (entry) {
            case Entry.Message message -> message(message);
            case Entry.ToolCall call ->
                new ToolDetails(workspace, width).of(call, terminals.of(call), notes.on(call.id()));
            case Entry.Terminal _ when terminals.isShownByCall(entry) -> List.of();
            case Entry.Terminal terminal -> new ToolDetails(workspace, width).of(terminal);
            case Entry.Plan plan ->
                plans.history(plan).stream()
                        .flatMap(version -> PlanLines.whole(version, width).stream())
                        .toList();
            case Entry.Notice notice -> EntryLines.notice(notice, width);
            case Entry.Summary summary -> EntryLines.summary(summary, width);
            case Entry.Compaction compaction ->
                above(EntryLines.compaction(compaction, Line.EMPTY, width), markdown(compaction.summary()));
            case Entry.Subagent subagent -> subagent(subagent);
            case Entry.Relay relay -> {
                Line route = EntryLines.relay(
                        subagentNames.get(relay.sender()), subagentNames.get(relay.recipient()), width);
                yield above(List.of(route), markdown(relay.content()));
            }
            case Entry.Unknown unknown ->
                above(List.of(UNKNOWN), FieldLines.of(unknown.json(), EntryLines.room(width)));
        };
    }

    private List<Line> message(Entry.Message message) {
        return switch (message.role()) {
            case USER -> EntryLines.prompt(message.author(), ContentText.text(message.content()), width);
            case AGENT -> MarkdownStream.render(ContentText.text(message.content()), width);
            case THOUGHT -> {
                List<Line> lines = new ArrayList<>();
                markdown(message.content()).forEach(line -> lines.add(Line.of(line.text(), EntryLines.THOUGHT)));
                yield EntryLines.indented(EntryLines.THOUGHT_SIGN, lines);
            }
        };
    }

    private List<Line> subagent(Entry.Subagent subagent) {
        List<Line> rows = Line.concat(
                EntryLines.subagent(subagent, Line.EMPTY, width), EntryLines.detail(subagent.description(), width));
        SessionState own = state.subagents().get(subagent.sessionId());
        if (own != null) {
            Line bar = width - BAR.width() < MIN_NESTED_CELLS ? Line.EMPTY : BAR;
            // Its entries may have the same ids as its parent's.
            var nested =
                    new FullTranscript(own, new PermissionNotes(), new PlanVersions(), workspace, width - bar.width());
            nested.lines().forEach(line -> rows.add(bar.plus(line)));
        }
        return rows;
    }

    private List<Line> markdown(List<Content> content) {
        int room = EntryLines.room(width);
        return Line.wrapAll(MarkdownStream.render(ContentText.text(content), room), room);
    }

    private static List<Line> above(List<Line> heading, List<Line> body) {
        return Line.concat(heading, EntryLines.indented(EntryLines.INDENT, body));
    }
}
