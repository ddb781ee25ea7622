package dev.reins.terminal.transcript;

import dev.reins.client.model.Activity;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Entry;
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

    private final Spool spool = new Spool();
    private final Works works;
    private final Map<String, Speech> speeches = new HashMap<>();

    /** The latest version of each notice and unknown entry, to tell a change from a repetition. */
    private final Map<String, Entry> seen = new HashMap<>();

    private final Plans plans = new Plans();
    private final Verdicts verdicts = new Verdicts();
    private final Path workspace;

    /** The speeches that began since the latest turn did. */
    private final List<Speech> unsettled = new ArrayList<>();

    /** The entries that rulings follow, until those are printed. */
    private final Set<String> ruledAfter = new HashSet<>();

    /** The entry that was last heard of. */
    private String latest = "";

    private boolean inTurn;

    public Transcript(Path workspace) {
        this.workspace = workspace;
        this.works = new Works(spool, verdicts, workspace);
    }

    /** Loads the parser and the highlighter, which would delay the first answer by a tenth of a second. Any thread may call it. */
    public static void warmUp() {
        MarkdownStream.render("- *a* `b`\n```java\nint c;\n```", MarkdownStream.MAX_PROSE_CELLS);
    }

    /** Takes in what was answered before the session was opened, ahead of its entries. */
    public void recall(List<PermissionRecord> rulings) {
        for (PermissionRecord ruling : rulings) {
            verdicts.keep(ruling.call(), ruling.after(), Verdicts.of(ruling));
            ruledAfter.add(ruling.after());
        }
    }

    /** The whole of a state of this session, with nothing shortened, in rows within the width. */
    public List<Line> details(SessionState state, int width) {
        return new Details(state, verdicts, plans, workspace, width).lines();
    }

    /** Takes in the session's next event. */
    public void apply(Event.InSession event) {
        latest = event instanceof Event.Chunk chunk ? chunk.entryId() : latest;
        switch (event) {
            case Event.MessageChunk chunk ->
                speech(chunk.entryId(), Entry.Message.Role.AGENT).append(chunk.content());
            case Event.ThoughtChunk chunk ->
                speech(chunk.entryId(), Entry.Message.Role.THOUGHT).append(chunk.content());
            case Event.EntryChunk chunk -> {
                Speech speech = speeches.get(chunk.entryId());
                if (speech != null) {
                    speech.append(chunk.content());
                } else {
                    works.output(chunk);
                }
            }
            case Event.EntryChanged changed -> put(changed.entry());
            case Event.EntryRemoved removed -> remove(removed.entryId());
            case Event.FromSubagent inner -> works.fromSubagent(inner.event());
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
        int skipped = speeches.isEmpty() ? Math.max(0, entries.size() - OPENING_ENTRIES) : 0;
        if (skipped > 0) {
            entries.subList(0, skipped).forEach(this::skip);
            String text =
                    "… " + skipped + (skipped == 1 ? " earlier entry" : " earlier entries") + " · Ctrl+O shows all";
            spool.follow(new Part.Fixed(width -> Line.of(text, Style.MUTED).wrap(width)));
        }
        state.subagents().values().forEach(works::sync);
        for (Entry entry : entries.subList(skipped, entries.size())) {
            if (entry instanceof Entry.Message message
                    && message.role() == Entry.Message.Role.USER
                    && !speeches.containsKey(message.id())) {
                finishAll();
            }
            put(entry);
            if (ruledAfter.remove(entry.id())) {
                verdicts.after(entry.id()).forEach(verdict -> spool.follow(new Part.Fixed(verdict::row)));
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
            spool.endText();
        }
        List<Line> copy = List.copyOf(lines);
        spool.note(new Part.Fixed(_ -> copy));
    }

    /** The lines that will never change, each given once. A line of code may be wider than the width. */
    public List<Line> takeFinished(int width) {
        return spool.take(width, true);
    }

    /** As many of the finished lines as can be laid out between two keys. */
    public List<Line> takeBatch(int width) {
        return spool.take(width, false);
    }

    /** Whether the last batch left finished lines. Nothing is live until they are taken. */
    public boolean isBehind() {
        return spool.isBehind();
    }

    /** Other lines have been printed since the last take, so the next begins with a blank one. */
    public void interrupt() {
        spool.interrupt();
    }

    /** Shows what the user permitted: in the row of its call, if that is still to be printed. A form gets an entry instead. */
    public void answered(Question question, Answer answer) {
        if (question instanceof Question.Permission request) {
            remark(request, Verdicts.of(request, answer));
        }
    }

    /** As {@link #answered}, for a guest of a shared session. */
    public void answeredElsewhere(Question question, boolean granted) {
        if (question instanceof Question.Permission request) {
            remark(request, Verdicts.elsewhere(request, granted));
        }
    }

    private void remark(Question.Permission request, Verdicts.Verdict verdict) {
        String call = request.toolCall() == null ? null : request.toolCall().id();
        verdicts.keep(call, latest, verdict);
        if (call == null || !works.remark(call, verdict.remark())) {
            spool.note(new Part.Fixed(verdict::row));
        }
    }

    /** The last rows of what has not been taken, each within the width. It lays all of that out, so take first. */
    public List<Line> live(int width, int maxRows) {
        return spool.live(width, maxRows);
    }

    /** The checklist of the plan that is under way, or nothing. */
    public List<Line> plan(int width, int maxRows) {
        return plans.live(width, maxRows);
    }

    /** Makes everything finished. */
    public void finishAll() {
        spool.endAll();
        for (Entry.Plan plan : plans.finish()) {
            spool.add(new Part.Fixed(width -> PlanLines.whole(plan, width)));
        }
    }

    /** Not at the end of the turn before, since text may come after that. */
    private void beginTurn() {
        inTurn = true;
        unsettled.forEach(Speech::settle);
        unsettled.clear();
        works.settle();
    }

    private void endTurn(@Nullable TurnResult result) {
        inTurn = false;
        finishAll();
        if (result != null) {
            spool.add(new Part.Fixed(width -> Remarks.ending(result, width)));
        }
    }

    private void put(Entry entry) {
        latest = entry.id();
        switch (entry) {
            case Entry.Message message -> {
                boolean isNew = !speeches.containsKey(message.id());
                speech(message).update(message.content());
                if (isNew
                        && message.role() == Entry.Message.Role.USER
                        && !message.content().isEmpty()) {
                    spool.endText();
                }
            }
            case Entry.Relay relay -> speech(relay).update(relay.content());
            case Entry.ToolCall call -> works.call(call);
            case Entry.Terminal terminal -> works.terminal(terminal);
            case Entry.Subagent subagent -> works.subagent(subagent);
            case Entry.Compaction compaction -> works.compaction(compaction);
            case Entry.Plan plan -> plans.put(plan);
            case Entry.Notice notice -> {
                if (hasChanged(notice)) {
                    spool.follow(new Part.Fixed(width -> Remarks.notice(notice, width)));
                }
            }
            case Entry.Summary summary -> {
                if (hasChanged(summary)) {
                    spool.follow(new Part.Fixed(width -> Remarks.summary(summary, width)));
                }
            }
            case Entry.Unknown unknown -> {
                if (seen.put(unknown.id(), unknown) == null) {
                    Line line = Line.of("· An entry of an unknown kind · Ctrl+O shows it", Style.MUTED);
                    spool.follow(new Part.Fixed(line::wrap));
                }
            }
        }
    }

    private void skip(Entry entry) {
        ruledAfter.remove(entry.id());
        switch (entry) {
            case Entry.Message message -> speech(message).skip(message.content());
            case Entry.Relay relay -> speech(relay).skip(relay.content());
            case Entry.Plan plan -> plans.remember(plan);
            case Entry.Notice _, Entry.Summary _, Entry.Unknown _ -> seen.put(entry.id(), entry);
            case Entry.ToolCall _, Entry.Terminal _, Entry.Subagent _, Entry.Compaction _ -> {
                works.hide(entry.id());
                put(entry);
            }
        }
    }

    private void remove(String entryId) {
        plans.remove(entryId);
        seen.remove(entryId);
        Speech speech = speeches.remove(entryId);
        if (speech != null) {
            speech.withdraw();
        }
    }

    private boolean hasChanged(Entry entry) {
        return !entry.equals(seen.put(entry.id(), entry));
    }

    private Speech speech(Entry.Message message) {
        String author = message.author();
        return author == null
                ? speech(message.id(), message.role())
                : speeches.computeIfAbsent(
                        message.id(), _ -> begin((text, _, width) -> Remarks.prompt(author, text, width)));
    }

    private Speech speech(String entryId, Entry.Message.Role role) {
        return speeches.computeIfAbsent(entryId, _ -> switch (role) {
            case AGENT -> begin(null);
            case THOUGHT -> begin(Remarks::thought);
            case USER -> begin((text, _, width) -> Remarks.prompt(text, width));
        });
    }

    private Speech speech(Entry.Relay relay) {
        seen.put(relay.id(), relay);
        return speeches.computeIfAbsent(
                relay.id(),
                id -> begin((text, _, width) -> {
                    Entry.Relay latest = seen.get(id) instanceof Entry.Relay changed ? changed : relay;
                    List<Line> rows = new ArrayList<>();
                    rows.add(Remarks.relay(works.nameOf(latest.sender()), works.nameOf(latest.recipient()), width));
                    rows.addAll(Remarks.excerpt(Remarks.INDENT, text, Style.MUTED, width));
                    return rows;
                }));
    }

    private Speech begin(Speech.@Nullable Look look) {
        unsettled.add(new Speech(spool, look));
        return unsettled.getLast();
    }

    private static boolean isAtWork(Activity activity) {
        return activity == Activity.RUNNING || activity == Activity.NEEDS_USER;
    }
}
