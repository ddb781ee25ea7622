package dev.reins.terminal.transcript;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.ToolContent;
import dev.reins.present.wording.Titles;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.tools.Command;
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

/** The work in a session, and what ties it together: a call shows its terminals, and a subagent its latest step. */
final class Works {
    private static final int MAX_STEP_CHARS = 400;

    /** What a subagent has done. */
    private static final class Progress {
        final Set<String> calls = new HashSet<>();
        final StringBuilder step = new StringBuilder();
        String stepId = "";
        String name = "subagent";

        @Nullable
        Work row;

        void step(String entryId, String text, boolean replaces) {
            if (replaces || !entryId.equals(stepId)) {
                step.setLength(0);
            }
            stepId = entryId;
            step.append(step.length() < MAX_STEP_CHARS ? Remarks.head(text, MAX_STEP_CHARS) : "");
        }
    }

    private record Searched(List<ToolContent> content, List<String> terminals) {}

    private final Spool spool;
    private final Verdicts verdicts;
    private final Path workspace;
    private final Map<String, Work> rows = new HashMap<>();
    private final Map<String, Command> commands = new HashMap<>();
    private final Map<String, Searched> searched = new HashMap<>();

    /** The row of the call that shows a terminal, by the terminal's id. */
    private final Map<String, Work> owners = new HashMap<>();

    private final Map<String, Progress> subagents = new HashMap<>();

    Works(Spool spool, Verdicts verdicts, Path workspace) {
        this.spool = spool;
        this.verdicts = verdicts;
        this.workspace = workspace;
    }

    /** Lets go of what only spares work while calls grow. */
    void settle() {
        searched.clear();
    }

    /** Makes sure that an entry is never shown. */
    void hide(String entryId) {
        rows.computeIfAbsent(entryId, _ -> new Work(spool)).hide();
    }

    /** Adds to the row of a call, and tells whether that row is still to be printed. */
    boolean remark(String entryId, Line remark) {
        Work row = rows.get(entryId);
        return row != null && row.remark(remark);
    }

    void call(Entry.ToolCall call) {
        Work row = row(call);
        List<String> terminals = terminalsIn(call);
        for (String id : terminals) {
            owners.put(id, row);
            hide(id);
        }
        row.update(call.status().isFinal(), (remark, width) -> {
            List<Command> shown = terminals.stream()
                    .map(commands::get)
                    .filter(Objects::nonNull)
                    .toList();
            return ToolLines.of(call, shown, remark, workspace, width);
        });
    }

    /** Content that grows by chunks is searched from where the last search ended. */
    private List<String> terminalsIn(Entry.ToolCall call) {
        List<ToolContent> content = call.content();
        Searched last = searched.get(call.id());
        int known = last == null ? 0 : last.content.size();
        List<String> terminals = last != null
                        && known > 0
                        && known < content.size()
                        && content.get(known - 1).equals(last.content.getLast())
                ? Stream.concat(last.terminals.stream(), terminalsOf(content.subList(known, content.size())).stream())
                        .toList()
                : terminalsOf(content);
        searched.put(call.id(), new Searched(content, terminals));
        return terminals;
    }

    static List<String> terminalsOf(List<ToolContent> contents) {
        return contents.stream()
                .filter(ToolContent.Terminal.class::isInstance)
                .map(content -> ((ToolContent.Terminal) content).entryId())
                .toList();
    }

    void terminal(Entry.Terminal terminal) {
        Command command = Command.compact(terminal);
        commands.put(terminal.id(), command);
        row(terminal)
                .update(command.mark().isFinal(), (remark, width) -> ToolLines.of(command, remark, workspace, width));
        Work owner = owners.get(terminal.id());
        if (owner != null) {
            owner.changed();
        }
    }

    /** Takes in a chunk if it is a terminal's. */
    void output(Event.Chunk chunk) {
        Command command = commands.get(chunk.entryId());
        Work row = owners.getOrDefault(chunk.entryId(), rows.get(chunk.entryId()));
        if (command != null && row != null) {
            command.output().append(chunk.text());
            row.grew();
        }
    }

    void compaction(Entry.Compaction compaction) {
        row(compaction)
                .update(
                        compaction.status().isFinal(),
                        (remark, width) -> Remarks.compaction(compaction, remark, width));
    }

    void subagent(Entry.Subagent subagent) {
        Progress progress = progress(subagent.sessionId());
        progress.name = Remarks.name(subagent);
        progress.row = row(subagent);
        progress.row.update(Remarks.mark(subagent).isFinal(), (remark, width) -> {
            int calls = progress.calls.size();
            Line count =
                    Line.of(calls == 0 ? "" : " · " + calls + (calls == 1 ? " tool call" : " tool calls"), Style.MUTED);
            List<Line> lines = new ArrayList<>(Remarks.subagent(subagent, count.plus(remark), width));
            String step =
                    progress.step.isEmpty() ? requireNonNullElse(subagent.description(), "") : progress.step.toString();
            lines.addAll(Remarks.excerpt(Line.of("  "), step, Style.MUTED, width));
            return lines;
        });
    }

    void fromSubagent(Event.InSession event) {
        Progress progress = progress(event.sessionId());
        if (event instanceof Event.MessageChunk chunk) {
            progress.step(chunk.entryId(), chunk.text(), false);
        } else if (event instanceof Event.EntryChanged changed) {
            step(progress, changed.entry());
        }
        if (progress.row != null) {
            progress.row.grew();
        }
    }

    void sync(SessionState subagent) {
        subagent.entries().forEach(entry -> step(progress(subagent.id()), entry));
    }

    /** What a subagent is called, or null if the id is not a subagent's. */
    @Nullable
    String nameOf(@Nullable String sessionId) {
        Progress progress = subagents.get(sessionId);
        return progress == null ? null : progress.name;
    }

    private void step(Progress progress, Entry entry) {
        switch (entry) {
            case Entry.ToolCall call -> {
                progress.calls.add(call.id());
                progress.step(call.id(), Titles.of(call, workspace), true);
            }
            case Entry.Message message
            when message.role() == Entry.Message.Role.AGENT -> progress.step(message.id(), message.text(), true);
            case Entry.Subagent nested -> progress.step(nested.id(), "Subagent " + Remarks.name(nested), true);
            case Entry.Notice notice -> progress.step(notice.id(), notice.title(), true);
            default -> {}
        }
    }

    private Progress progress(String sessionId) {
        return subagents.computeIfAbsent(sessionId, _ -> new Progress());
    }

    private Work row(Entry entry) {
        return rows.computeIfAbsent(entry.id(), _ -> {
            Work row = new Work(spool);
            row.begin();
            row.remark(verdicts.on(entry.id()));
            return row;
        });
    }
}
