package dev.reins.terminal.transcript;

import dev.reins.client.model.Activity;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Entry.Message.Role;
import dev.reins.client.model.Event;
import dev.reins.client.model.Question;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.TurnResult;
import dev.reins.store.history.PermissionRecord;
import dev.reins.terminal.markdown.MarkdownStream;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One session's output, parted into finished lines for the terminal's scrollback and a live tail. Events are only noted;
 * they are laid out when lines are asked for. One thread owns it.
 */
public final class Transcript {
    private static final int OPENING_ENTRIES = 30;

    private final PrintQueue queue = new PrintQueue();
    private final TaskBlocks tasks;
    private final Map<String, MessageText> messages = new HashMap<>();

    /** The latest version of each notice and unknown entry, to tell a change from a repetition. */
    private final Map<String, Entry> seen = new HashMap<>();

    private final PlanVersions plans = new PlanVersions();
    private final PermissionNotes notes = new PermissionNotes();
    private final Path workspace;

    /** The messages that began since the latest turn did. */
    private final List<MessageText> uncompacted = new ArrayList<>();

    /** The entries that notes on earlier permissions follow, until those are printed. */
    private final Set<String> notedAfter = new HashSet<>();

    /** The entry that was last heard of. */
    private String latest = "";

    private boolean inTurn;

    public Transcript(Path workspace) {
        this.workspace = workspace;
        this.tasks = new TaskBlocks(queue, notes, workspace);
    }

    /** Loads the parser and the highlighter, which would delay the first answer by a tenth of a second. Any thread may call it. */
    public static void warmUp() {
        MarkdownStream.render("- *a* `b`\n```java\nint c;\n```", MarkdownStream.MAX_PROSE_CELLS);
    }

    /** Takes in what was answered before the session was opened, ahead of its entries. */
    public void recall(List<PermissionRecord> records) {
        for (PermissionRecord record : records) {
            notes.keep(record.call(), record.after(), PermissionNotes.of(record));
            notedAfter.add(record.after());
        }
    }

    /** The whole of a state of this session, with nothing shortened, in rows within the width. */
    public List<Line> details(SessionState state, int width) {
        return new FullTranscript(state, notes, plans, workspace, width).lines();
    }

    /** Takes in the session's next event. */
    public void apply(Event.InSession event) {
        latest = event instanceof Event.Chunk chunk ? chunk.entryId() : latest;
        switch (event) {
            case Event.MessageChunk chunk ->
                message(chunk.entryId(), Role.AGENT, null).append(chunk.content());
            case Event.ThoughtChunk chunk ->
                message(chunk.entryId(), Role.THOUGHT, null).append(chunk.content());
            case Event.EntryChunk chunk -> {
                MessageText text = messages.get(chunk.entryId());
                if (text != null) {
                    text.append(chunk.content());
                } else {
                    tasks.output(chunk);
                }
            }
            case Event.EntryChanged changed -> put(changed.entry());
            case Event.EntryRemoved removed -> remove(removed.entryId());
            case Event.FromSubagent inner -> tasks.fromSubagent(inner.event());
            case Event.ActivityChanged changed -> {
                if (!inTurn && isAtWork(changed.activity())) {
                    beginTurn();
                }
            }
            case Event.TurnEnded ended -> endTurn(ended.result());
            default -> {}
        }
    }

    /** Takes in whatever a state has that is new here. Of a history that is all new, only the end is shown. */
    public void sync(SessionState state) {
        List<Entry> entries = state.entries();
        int skipped = messages.isEmpty() ? Math.max(0, entries.size() - OPENING_ENTRIES) : 0;
        if (skipped > 0) {
            entries.subList(0, skipped).forEach(this::skip);
            String text =
                    "… " + skipped + (skipped == 1 ? " earlier entry" : " earlier entries") + " · Ctrl+O shows all";
            queue.follow(width -> Line.of(text, Style.MUTED).wrap(width));
        }
        state.subagents().values().forEach(tasks::sync);
        for (Entry entry : entries.subList(skipped, entries.size())) {
            if (entry instanceof Entry.Message message
                    && message.role() == Role.USER
                    && !messages.containsKey(message.id())) {
                finishAll();
            }
            put(entry);
            if (notedAfter.remove(entry.id())) {
                notes.after(entry.id()).forEach(note -> queue.follow(note::row));
            }
        }
        if (isAtWork(state.activity())) {
            inTurn = true;
        } else {
            endTurn(inTurn ? state.lastTurn() : null);
        }
    }

    /** Adds the chat's own lines, already wrapped. They come with the next take, ahead of anything unfinished. */
    public void note(List<Line> lines) {
        if (!inTurn) {
            queue.endText();
        }
        List<Line> copy = List.copyOf(lines);
        queue.note(_ -> copy);
    }

    /** The lines that will never change, each given once. A line of code may be wider than the width. */
    public List<Line> takeFinished(int width) {
        return queue.take(width, true);
    }

    /** As many of the finished lines as can be laid out between two keys. */
    public List<Line> takeBatch(int width) {
        return queue.take(width, false);
    }

    /** Whether the last batch left finished lines. Nothing is live until they are taken. */
    public boolean isBehind() {
        return queue.isBehind();
    }

    /** Other lines have been printed since the last take, so the next begins with a blank one. */
    public void interrupt() {
        queue.interrupt();
    }

    /** Shows what the user permitted: in the row of its call, if that is still to be printed. A form gets an entry instead. */
    public void answered(Question question, Answer answer) {
        if (question instanceof Question.Permission request) {
            remark(request, PermissionNotes.of(request, answer));
        }
    }

    /** As {@link #answered}, for a guest of a shared session. */
    public void answeredElsewhere(Question question, boolean granted) {
        if (question instanceof Question.Permission request) {
            remark(request, PermissionNotes.elsewhere(request, granted));
        }
    }

    private void remark(Question.Permission request, PermissionNotes.PermissionNote note) {
        String call = request.toolCall() == null ? null : request.toolCall().id();
        notes.keep(call, latest, note);
        if (call == null || !tasks.remark(call, note.remark())) {
            queue.note(note::row);
        }
    }

    /** The last rows of what has not been taken, each within the width. It lays all of that out, so take first. */
    public List<Line> live(int width, int maxRows) {
        return queue.live(width, maxRows);
    }

    /** The checklist of the plan that is under way, or nothing. */
    public List<Line> plan(int width, int maxRows) {
        return plans.live(width, maxRows);
    }

    /** Makes everything finished. */
    public void finishAll() {
        queue.endAll();
        for (Entry.Plan plan : plans.finish()) {
            queue.add(width -> PlanLines.whole(plan, width));
        }
    }

    /** Not at the end of the turn before, since text may come after that. */
    private void beginTurn() {
        inTurn = true;
        uncompacted.forEach(MessageText::compact);
        uncompacted.clear();
        tasks.compact();
    }

    private void endTurn(@Nullable TurnResult result) {
        inTurn = false;
        finishAll();
        if (result != null) {
            queue.add(width -> EntryLines.ending(result, width));
        }
    }

    private void put(Entry entry) {
        latest = entry.id();
        switch (entry) {
            case Entry.Message message -> {
                boolean isNew = !messages.containsKey(message.id());
                message(message).update(message.content());
                if (isNew && message.role() == Role.USER && !message.content().isEmpty()) {
                    queue.endText();
                }
            }
            case Entry.Relay relay -> message(relay).update(relay.content());
            case Entry.ToolCall call -> tasks.call(call);
            case Entry.Terminal terminal -> tasks.terminal(terminal);
            case Entry.Subagent subagent -> tasks.subagent(subagent);
            case Entry.Compaction compaction -> tasks.compaction(compaction);
            case Entry.Plan plan -> plans.put(plan);
            case Entry.Notice notice -> printIfChanged(notice, width -> EntryLines.notice(notice, width));
            case Entry.Summary summary -> printIfChanged(summary, width -> EntryLines.summary(summary, width));
            case Entry.Unknown unknown -> {
                if (seen.put(unknown.id(), unknown) == null) {
                    Line line = Line.of("· An entry of an unknown kind · Ctrl+O shows it", Style.MUTED);
                    queue.follow(line::wrap);
                }
            }
        }
    }

    private void skip(Entry entry) {
        notedAfter.remove(entry.id());
        switch (entry) {
            case Entry.Message message -> message(message).skip(message.content());
            case Entry.Relay relay -> message(relay).skip(relay.content());
            case Entry.Plan plan -> plans.remember(plan);
            case Entry.Notice _, Entry.Summary _, Entry.Unknown _ -> seen.put(entry.id(), entry);
            case Entry.ToolCall _, Entry.Terminal _, Entry.Subagent _, Entry.Compaction _ -> {
                tasks.hide(entry.id());
                put(entry);
            }
        }
    }

    private void remove(String entryId) {
        plans.remove(entryId);
        seen.remove(entryId);
        MessageText text = messages.remove(entryId);
        if (text != null) {
            text.withdraw();
        }
    }

    private void printIfChanged(Entry entry, PrintBlock block) {
        if (!entry.equals(seen.put(entry.id(), entry))) {
            queue.follow(block);
        }
    }

    private MessageText message(Entry.Message message) {
        return message(message.id(), message.role(), message.author());
    }

    private MessageText message(String entryId, Role role, @Nullable String author) {
        return messages.computeIfAbsent(entryId, _ -> switch (author == null ? role : Role.USER) {
            case AGENT -> begin(null);
            case THOUGHT -> begin(EntryLines::thought);
            case USER -> begin((text, _, width) -> EntryLines.prompt(author, text, width));
        });
    }

    private MessageText message(Entry.Relay relay) {
        seen.put(relay.id(), relay);
        return messages.computeIfAbsent(relay.id(), _ -> begin((text, _, width) -> relayLines(relay, text, width)));
    }

    private List<Line> relayLines(Entry.Relay first, CharSequence text, int width) {
        Entry.Relay relay = seen.get(first.id()) instanceof Entry.Relay changed ? changed : first;
        Line route = EntryLines.relay(tasks.nameOf(relay.sender()), tasks.nameOf(relay.recipient()), width);
        return Line.concat(List.of(route), EntryLines.excerpt(EntryLines.INDENT, text, Style.MUTED, width));
    }

    private MessageText begin(MessageText.@Nullable MessageRenderer renderer) {
        uncompacted.add(new MessageText(queue, renderer));
        return uncompacted.getLast();
    }

    private static boolean isAtWork(Activity activity) {
        return activity == Activity.RUNNING || activity == Activity.NEEDS_USER;
    }
}
