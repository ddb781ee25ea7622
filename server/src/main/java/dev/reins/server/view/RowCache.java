package dev.reins.server.view;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.conventions.Words;
import dev.reins.client.model.Activity;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionState;
import dev.reins.present.wording.CallTerminals;
import dev.reins.present.wording.ToolResults;
import dev.reins.present.wording.ToolTitles;
import dev.reins.server.view.ConversationRow.FoldRow;
import dev.reins.server.view.ConversationRow.SubagentRow;
import dev.reins.server.view.RowOutline.OutlineLine;
import dev.reins.store.masking.MaskedEntries;
import dev.reins.store.masking.Masker;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds the rows of a stretch of one conversation, for one window. A row whose entry has not changed is the same
 * object as last time, so only what changed is worked on. One thread may use it at a time.
 */
public final class RowCache {
    /** How many lines a window starts with, and moves by. */
    private static final int STEP = 50;

    private static final int MOST = 4 * STEP;
    private static final int MAX_DEPTH = 8;

    /** The rows by their places, with the places to ask for to see {@code earlier} and {@code later} ones. */
    public record RowWindow(
            Map<Integer, ConversationRow> rows,
            int first,
            @Nullable Integer earlier,
            @Nullable Integer later,
            boolean loading) {
        RowWindow whileLoading() {
            return new RowWindow(rows, first, null, later, true);
        }
    }

    private static final class CachedRow {
        final Map<Integer, IncrementalMarkdown> texts = new HashMap<>();
        List<Object> from = List.of();

        @Nullable
        ConversationRow row;
    }

    private final Path workspace;
    private final Masker masker;
    private Map<String, CachedRow> earlier = new HashMap<>();
    private Map<String, CachedRow> drawn = new HashMap<>();
    private Set<String> opened = Set.of();

    /** How many entries there were when the window last followed the end. */
    private int seen = -1;

    public RowCache(Path workspace, Masker masker) {
        this.workspace = workspace;
        this.masker = masker;
    }

    /** The entry that a row's id stands for. */
    public static @Nullable Entry entry(SessionState state, String rowId) {
        return entry(state, "", rowId);
    }

    private static @Nullable Entry entry(SessionState state, String scope, String rowId) {
        return Stream.concat(
                        state.entries().stream().filter(entry -> rowId.equals(scope + entry.id())),
                        state.subagents().values().stream().map(inner -> entry(inner, scopeOf(inner), rowId)))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private static String scopeOf(SessionState subagent) {
        return subagent.id() + "\n";
    }

    /**
     * Builds the rows from a place on.
     *
     * @param from the place of the first; null for the latest rows
     * @param open the ids of the rows that are to show their details
     * @param folds whether the steps that come before a summary are folded
     */
    public RowWindow window(SessionState state, @Nullable Integer from, Set<String> open, boolean folds) {
        List<OutlineLine> lines = RowOutline.of(state.entries(), folds ? summarised(state, from == null) : 0, open);
        int size = lines.size();
        int first = Math.max(0, size - STEP);
        while (from != null && first > 0 && lines.get(first - 1).place() >= from) {
            first--;
        }
        int end = Math.min(size, first + MOST);
        earlier = drawn;
        drawn = new HashMap<>();
        opened = open;
        int place = first == 0 ? 0 : lines.get(first).place();
        Integer before =
                first == 0 ? null : lines.get(Math.max(0, first - STEP)).place();
        Integer after = end == size ? null : lines.get(first + STEP).place();
        return new RowWindow(rows(state, lines.subList(first, end), 0), place, before, after, false);
    }

    /**
     * The index of the last summary that counts. One that comes while the reader is further up waits for their return.
     */
    private int summarised(SessionState state, boolean following) {
        List<Entry> entries = state.entries();
        if (following || seen < 0) {
            seen = entries.size();
        }
        int index = Math.min(seen, entries.size()) - 1;
        while (index > 0 && !(entries.get(index) instanceof Entry.Summary)) {
            index--;
        }
        return Math.max(0, index);
    }

    private Map<Integer, ConversationRow> rows(SessionState state, List<OutlineLine> lines, int depth) {
        if (lines.isEmpty()) {
            return Map.of();
        }
        int first = lines.getFirst().index();
        int end = lines.getLast().index() + 1;
        List<Entry> entries = state.entries();
        // A terminal stands close to the call that shows it.
        var terminals =
                new CallTerminals(entries.subList(Math.max(0, first - MOST), Math.min(entries.size(), end + MOST)));
        int growing = firstGrowing(state);
        Map<Integer, ConversationRow> rows = new LinkedHashMap<>();
        for (OutlineLine line : lines) {
            Entry entry = entries.get(line.index());
            String id = (depth == 0 ? "" : scopeOf(state)) + entry.id();
            if (line.fold() != null) {
                rows.put(line.place(), fold(line.fold()));
            } else if (entry instanceof Entry.Subagent subagent) {
                rows.put(line.place(), subagent(id, subagent, state.subagents().get(subagent.sessionId()), depth));
            } else if (!terminals.isShownByCall(entry)) {
                List<Entry.Terminal> own = terminals.of(entry);
                rows.put(line.place(), row(id, entry, own, state, line.index() >= growing));
            }
        }
        return rows;
    }

    /** The index from which entries may still get more text: those of the turn that runs. */
    private static int firstGrowing(SessionState state) {
        List<Entry> entries = state.entries();
        int index = entries.size();
        boolean working = state.activity() != Activity.IDLE;
        while (working && index > 0 && !RowOutline.isMessage(entries.get(index - 1), Entry.Message.Role.USER)) {
            index--;
        }
        return index;
    }

    private ConversationRow row(
            String id, Entry entry, List<Entry.Terminal> terminals, SessionState state, boolean growing) {
        CachedRow kept = requireNonNullElse(earlier.get(id), new CachedRow());
        drawn.put(id, kept);
        boolean open = opened.contains(id);
        List<Object> from = List.of(entry, terminals, open, growing);
        if (kept.row == null || !from.equals(kept.from)) {
            kept.from = from;
            MaskedEntries masked = new MaskedEntries(masker, growing);
            kept.row = new EntryRows(id, workspace, open, kept.texts)
                    .of(masked.of(entry), terminals.stream().map(masked::of).toList(), state);
        }
        return kept.row;
    }

    private FoldRow fold(RowOutline.StepFold fold) {
        String steps = Words.count(fold.steps(), "step");
        String failed = fold.failed() == 0 ? "" : ", " + fold.failed() + " failed";
        return new FoldRow(fold.id(), opened.contains(fold.id()), steps + failed);
    }

    private SubagentRow subagent(String id, Entry.Subagent subagent, @Nullable SessionState inner, int depth) {
        List<Entry> entries = inner == null ? List.of() : inner.entries();
        boolean open = opened.contains(id);
        int first = Math.max(0, entries.size() - MOST);
        String name = EntryRows.name(new MaskedEntries(masker, false).of(subagent));
        String latest = entries.isEmpty()
                ? masker.text(requireNonNullElse(subagent.description(), ""))
                : step(entries.getLast(), subagent.activity() != Activity.IDLE);
        Map<Integer, ConversationRow> rows = open && inner != null && depth < MAX_DEPTH
                ? rows(inner, RowOutline.plain(first, entries.size()), depth + 1)
                : Map.of();
        String status = ToolResults.statusOf(subagent).value();
        return new SubagentRow(id, open, name, PageText.line(latest, 160), status, subagent.cancellable(), first, rows);
    }

    private String step(Entry entry, boolean growing) {
        return switch (new MaskedEntries(masker, growing).of(entry)) {
            case Entry.ToolCall call -> ToolTitles.of(call, workspace);
            case Entry.Message message -> message.text();
            case Entry.Relay relay -> Content.textOf(relay.content());
            case Entry.Notice notice -> notice.title();
            default -> "";
        };
    }
}
