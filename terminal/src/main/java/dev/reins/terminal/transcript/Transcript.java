package dev.reins.terminal.transcript;

import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.SessionState;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.tools.ShortPaths;
import dev.reins.workbench.history.Briefing;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One session's output, parted into finished lines and a live tail. One thread owns it. */
public final class Transcript {
    private final Path workspace;
    private final Set<String> seen = new HashSet<>();
    private final List<Line> finished = new ArrayList<>();
    private final StringBuilder tail = new StringBuilder();
    private List<Entry.Plan.Step> steps = List.of();

    public Transcript(Path workspace) {
        this.workspace = workspace;
    }

    /** Takes in the session's next event. */
    public void apply(Event.InSession event) {
        switch (event) {
            case Event.MessageChunk chunk -> tail.append(chunk.text());
            case Event.EntryChanged(var _, Entry.Plan plan) -> steps = plan.steps();
            case Event.EntryChanged changed -> add(changed.entry());
            case Event.TurnEnded _ -> finishAll();
            default -> {}
        }
    }

    /** Takes in whatever a state has that is new here. */
    public void sync(SessionState state) {
        state.entries().forEach(this::add);
    }

    /** Adds the chat's own lines. */
    public void note(List<Line> lines) {
        finished.addAll(lines);
    }

    /** The lines that will never change, each given once. */
    public List<Line> takeFinished(int width) {
        finish(tail.lastIndexOf("\n") + 1);
        List<Line> rows =
                finished.stream().flatMap(line -> line.wrap(width).stream()).toList();
        finished.clear();
        return rows;
    }

    /** The end of what is unfinished. */
    public List<Line> live(int width, int maxRows) {
        List<Line> rows = tail.isEmpty() ? List.of() : Line.of(tail.toString()).wrap(width);
        return rows.subList(Math.max(0, rows.size() - maxRows), rows.size());
    }

    /** The checklist of the plan that is under way. */
    public List<Line> plan(int width, int maxRows) {
        return steps.stream()
                .limit(maxRows)
                .map(step -> Line.of(step.text()).cut(width))
                .toList();
    }

    /** Makes everything finished. */
    public void finishAll() {
        finish(tail.length());
        steps = List.of();
    }

    private void add(Entry entry) {
        if ((!(entry instanceof Entry.ToolCall call) || call.status().isFinal()) && seen.add(entry.id())) {
            finish(tail.length());
            finished.addAll(Line.all(text(entry, workspace), Style.PLAIN));
        }
    }

    private void finish(int end) {
        finished.addAll(Line.all(tail.substring(0, end), Style.PLAIN));
        tail.delete(0, end);
    }

    static String text(Entry entry, Path workspace) {
        return switch (entry) {
            case Entry.Message message ->
                (message.role() == Entry.Message.Role.USER ? "› " : "") + Content.textOf(Briefing.without(message));
            case Entry.ToolCall call -> ShortPaths.in(call.title(), workspace);
            case Entry.Notice notice -> notice.title();
            default -> "";
        };
    }
}
