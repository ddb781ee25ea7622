package dev.reins.terminal.transcript;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.conventions.Words;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.ToolContent;
import dev.reins.present.wording.CallTerminals;
import dev.reins.present.wording.ToolTitles;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.tools.TerminalRun;
import dev.reins.terminal.tools.ToolLines;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The blocks of a session's tool calls, commands, subagents and compactions. A call shows its terminals, and a
 * subagent its latest step.
 */
final class TaskBlocks {
    private static final int MAX_STEP_CHARS = 400;
    private static final ScannedContent NOTHING_SCANNED = new ScannedContent(List.of(), List.of());

    /** What a subagent has done. */
    private static final class SubagentSteps {
        final Set<String> calls = new HashSet<>();
        final StringBuilder step = new StringBuilder();
        String stepId = "";
        String name = "subagent";

        @Nullable
        TaskBlock row;

        void step(String entryId, String text, boolean replaces) {
            if (replaces || !entryId.equals(stepId)) {
                step.setLength(0);
            }
            stepId = entryId;
            step.append(step.length() < MAX_STEP_CHARS ? EntryLines.head(text, MAX_STEP_CHARS) : "");
        }
    }

    private record ScannedContent(List<ToolContent> content, List<String> terminals) {}

    private final PrintQueue queue;
    private final PermissionNotes notes;
    private final Path workspace;
    private final Map<String, TaskBlock> rows = new HashMap<>();
    private final Map<String, TerminalRun> commands = new HashMap<>();
    private final Map<String, ScannedContent> scanned = new HashMap<>();

    /** The row of the call that shows a terminal, by the terminal's id. */
    private final Map<String, TaskBlock> owners = new HashMap<>();

    private final Map<String, SubagentSteps> subagents = new HashMap<>();

    TaskBlocks(PrintQueue queue, PermissionNotes notes, Path workspace) {
        this.queue = queue;
        this.notes = notes;
        this.workspace = workspace;
    }

    /** Lets go of what only spares work while calls grow. */
    void compact() {
        scanned.clear();
    }

    /** Makes sure that an entry is never shown. */
    void hide(String entryId) {
        rows.computeIfAbsent(entryId, _ -> new TaskBlock(queue)).hide();
    }

    /** Adds to the row of a call, and tells whether that row is still to be printed. */
    boolean remark(String entryId, Line remark) {
        TaskBlock row = rows.get(entryId);
        return row != null && row.remark(remark);
    }

    void call(Entry.ToolCall call) {
        TaskBlock row = row(call);
        List<String> terminals = terminalsIn(call);
        for (String id : terminals) {
            owners.put(id, row);
            hide(id);
        }
        row.update(call.status().isFinal(), (remark, width) -> {
            Stream<TerminalRun> shown = terminals.stream().map(commands::get).filter(Objects::nonNull);
            return new ToolLines(workspace, width).of(call, shown.toList(), remark);
        });
    }

    /** Content that grows by chunks is searched from where the last search ended. */
    private List<String> terminalsIn(Entry.ToolCall call) {
        List<ToolContent> content = call.content();
        ScannedContent last = scanned.getOrDefault(call.id(), NOTHING_SCANNED);
        int known = last.content.size();
        boolean longer = known > 0 && known < content.size();
        boolean grew = longer && content.get(known - 1).equals(last.content.getLast());
        List<String> terminals = new ArrayList<>(grew ? last.terminals : List.of());
        terminals.addAll(CallTerminals.idsIn(grew ? content.subList(known, content.size()) : content));
        scanned.put(call.id(), new ScannedContent(content, terminals));
        return terminals;
    }

    void terminal(Entry.Terminal terminal) {
        TerminalRun command = TerminalRun.compact(terminal);
        commands.put(terminal.id(), command);
        TaskBlock row = row(terminal);
        row.update(command.mark().isFinal(), (remark, width) -> new ToolLines(workspace, width).of(command, remark));
        TaskBlock owner = owners.get(terminal.id());
        if (owner != null) {
            owner.changed();
        }
    }

    /** Takes in a chunk if it is a terminal's. */
    void output(Event.Chunk chunk) {
        TerminalRun command = commands.get(chunk.entryId());
        TaskBlock row = owners.getOrDefault(chunk.entryId(), rows.get(chunk.entryId()));
        if (command != null && row != null) {
            command.output().append(chunk.text());
            row.grew();
        }
    }

    void compaction(Entry.Compaction compaction) {
        TaskBlock row = row(compaction);
        row.update(compaction.status().isFinal(), (remark, width) -> EntryLines.compaction(compaction, remark, width));
    }

    void subagent(Entry.Subagent subagent) {
        SubagentSteps steps = stepsOf(subagent.sessionId());
        steps.name = EntryLines.name(subagent);
        steps.row = row(subagent);
        steps.row.update(EntryLines.mark(subagent).isFinal(), (remark, width) -> {
            int calls = steps.calls.size();
            Line count = Line.of(calls == 0 ? "" : " · " + Words.count(calls, "tool call"), Style.MUTED);

            String step = steps.step.isEmpty() ? requireNonNullElse(subagent.description(), "") : steps.step.toString();
            return Line.concat(
                    EntryLines.subagent(subagent, count.plus(remark), width),
                    EntryLines.excerpt(EntryLines.INDENT, step, Style.MUTED, width));
        });
    }

    void fromSubagent(Event.InSession event) {
        SubagentSteps steps = stepsOf(event.sessionId());
        if (event instanceof Event.MessageChunk chunk) {
            steps.step(chunk.entryId(), chunk.text(), false);
        } else if (event instanceof Event.EntryChanged changed) {
            step(steps, changed.entry());
        }
        if (steps.row != null) {
            steps.row.grew();
        }
    }

    void sync(SessionState subagent) {
        subagent.entries().forEach(entry -> step(stepsOf(subagent.id()), entry));
    }

    /** What a subagent is called, or null if the id is not a subagent's. */
    @Nullable
    String nameOf(@Nullable String sessionId) {
        SubagentSteps steps = subagents.get(sessionId);
        return steps == null ? null : steps.name;
    }

    private void step(SubagentSteps steps, Entry entry) {
        switch (entry) {
            case Entry.ToolCall call -> {
                steps.calls.add(call.id());
                steps.step(call.id(), ToolTitles.of(call, workspace), true);
            }
            case Entry.Message message
            when message.role() == Entry.Message.Role.AGENT -> steps.step(message.id(), message.text(), true);
            case Entry.Subagent nested -> steps.step(nested.id(), "Subagent " + EntryLines.name(nested), true);
            case Entry.Notice notice -> steps.step(notice.id(), notice.title(), true);
            default -> {}
        }
    }

    private SubagentSteps stepsOf(String sessionId) {
        return subagents.computeIfAbsent(sessionId, _ -> new SubagentSteps());
    }

    private TaskBlock row(Entry entry) {
        return rows.computeIfAbsent(entry.id(), _ -> {
            TaskBlock row = new TaskBlock(queue);
            row.begin();
            row.remark(notes.on(entry.id()));
            return row;
        });
    }
}
