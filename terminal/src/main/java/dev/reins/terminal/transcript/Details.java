package dev.reins.terminal.transcript;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionState;
import dev.reins.terminal.markdown.MarkdownStream;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.tools.FieldLines;
import dev.reins.terminal.tools.Markers;
import dev.reins.terminal.tools.ToolDetails;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The whole of a conversation, with nothing shortened. */
final class Details {
    /** Subagents are indented only while that leaves this much room. */
    private static final int MIN_NESTED_CELLS = 30;

    private static final Line BAR = Line.of("  │ ", Style.MUTED);

    private final SessionState state;
    private final Verdicts verdicts;
    private final Plans plans;
    private final Path workspace;
    private final int width;
    private final Map<String, Entry.Terminal> terminals = new HashMap<>();
    private final Set<String> shownByCalls = new HashSet<>();
    private final Map<String, String> subagentNames = new HashMap<>();

    Details(SessionState state, Verdicts verdicts, Plans plans, Path workspace, int width) {
        this.state = state;
        this.verdicts = verdicts;
        this.plans = plans;
        this.workspace = workspace;
        this.width = width;
        for (Entry entry : state.entries()) {
            switch (entry) {
                case Entry.Terminal terminal -> terminals.put(terminal.id(), terminal);
                case Entry.ToolCall call -> shownByCalls.addAll(Works.terminalsOf(call.content()));
                case Entry.Subagent subagent -> subagentNames.put(subagent.sessionId(), Remarks.name(subagent));
                default -> {}
            }
        }
    }

    /** Rows within the width. */
    List<Line> lines() {
        List<Line> rows = new ArrayList<>();
        for (Entry entry : state.entries()) {
            addBlock(of(entry), rows);
            verdicts.after(entry.id()).forEach(verdict -> addBlock(verdict.row(width), rows));
        }
        if (state.lastTurn() != null) {
            addBlock(Remarks.ending(state.lastTurn(), width), rows);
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
            case Entry.ToolCall call -> {
                List<Entry.Terminal> shown = Works.terminalsOf(call.content()).stream()
                        .map(terminals::get)
                        .filter(Objects::nonNull)
                        .toList();
                yield ToolDetails.of(call, shown, verdicts.on(call.id()), workspace, width);
            }
            case Entry.Terminal terminal ->
                shownByCalls.contains(terminal.id()) ? List.of() : ToolDetails.of(terminal, workspace, width);
            case Entry.Plan plan ->
                plans.history(plan).stream()
                        .flatMap(version -> PlanLines.whole(version, width).stream())
                        .toList();
            case Entry.Notice notice -> Remarks.notice(notice, width);
            case Entry.Summary summary -> Remarks.summary(summary, width);
            case Entry.Compaction compaction ->
                above(Remarks.compaction(compaction, Line.EMPTY, width), markdown(compaction.summary()));
            case Entry.Subagent subagent -> subagent(subagent);
            case Entry.Relay relay -> {
                Line route =
                        Remarks.relay(subagentNames.get(relay.sender()), subagentNames.get(relay.recipient()), width);
                yield above(List.of(route), markdown(relay.content()));
            }
            case Entry.Unknown unknown ->
                above(
                        List.of(Line.of("· An entry of an unknown kind", Style.MUTED)),
                        FieldLines.of(unknown.json(), Remarks.room(width)));
        };
    }

    private List<Line> message(Entry.Message message) {
        return switch (message.role()) {
            case USER -> Remarks.prompt(message.author(), Markers.text(message.content()), width);
            case AGENT -> MarkdownStream.render(Markers.text(message.content()), width);
            case THOUGHT ->
                Remarks.led(
                        Remarks.THOUGHT_SIGN,
                        markdown(message.content()).stream()
                                .map(line -> Line.of(line.text(), Remarks.THOUGHT))
                                .toList());
        };
    }

    private List<Line> subagent(Entry.Subagent subagent) {
        List<Line> rows = new ArrayList<>(Remarks.subagent(subagent, Line.EMPTY, width));
        rows.addAll(Remarks.signed(Remarks.INDENT, requireNonNullElse(subagent.description(), ""), Style.MUTED, width));
        SessionState own = state.subagents().get(subagent.sessionId());
        if (own != null) {
            Line bar = width - BAR.width() < MIN_NESTED_CELLS ? Line.EMPTY : BAR;
            // Its entries may have the same ids as its parent's.
            new Details(own, new Verdicts(), new Plans(), workspace, width - bar.width())
                    .lines()
                    .forEach(line -> rows.add(bar.plus(line)));
        }
        return rows;
    }

    private List<Line> markdown(List<Content> content) {
        int room = Remarks.room(width);
        return MarkdownStream.render(Markers.text(content), room).stream()
                .flatMap(line -> line.wrap(room).stream())
                .toList();
    }

    private static List<Line> above(List<Line> heading, List<Line> body) {
        List<Line> rows = new ArrayList<>(heading);
        rows.addAll(Remarks.led(Remarks.INDENT, body));
        return rows;
    }
}
