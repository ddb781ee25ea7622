package dev.reins.server.view;

import dev.reins.client.model.Activity;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lays a conversation out as lines, where the steps between a prompt and its answer may be folded into one. Entries do
 * not say whose turn they are, and a late summary stands after a later turn, so all before a summary is folded.
 */
final class RowOutline {
    /** What stands for some steps, of which so many have {@code failed}. */
    record StepFold(String id, int steps, int failed) {}

    /** An entry by its index, or the fold that stands before it. */
    record OutlineLine(int index, @Nullable StepFold fold) {
        /** Grows down the conversation, and stays the same whatever is folded. */
        int place() {
            return 2 * index + (fold == null ? 1 : 0);
        }
    }

    private RowOutline() {}

    static List<OutlineLine> plain(int first, int end) {
        return IntStream.range(first, end)
                .mapToObj(index -> new OutlineLine(index, null))
                .toList();
    }

    /**
     * Folds the steps that come before an index.
     *
     * @param opened the ids of the folds whose steps are shown below them
     */
    static List<OutlineLine> of(List<Entry> entries, int foldedUpTo, Set<String> opened) {
        List<OutlineLine> lines = new ArrayList<>();
        int start = 0;
        for (int end = 1; end <= foldedUpTo; end++) {
            if (end == foldedUpTo || isMessage(entries.get(end), Entry.Message.Role.USER)) {
                addTurn(lines, entries, start, end, opened);
                start = end;
            }
        }
        lines.addAll(plain(foldedUpTo, entries.size()));
        return lines;
    }

    private static void addTurn(List<OutlineLine> lines, List<Entry> entries, int start, int end, Set<String> opened) {
        int answer = end - 1;
        while (answer >= start && !isMessage(entries.get(answer), Entry.Message.Role.AGENT)) {
            answer--;
        }
        int first = -1;
        int steps = 0;
        int failed = 0;
        for (int index = start; index < end; index++) {
            Entry entry = entries.get(index);
            // A terminal is mostly shown as a part of its call.
            if (index != answer && isStep(entry) && !(entry instanceof Entry.Terminal)) {
                first = steps++ == 0 ? index : first;
                failed += entry instanceof Entry.ToolCall call && call.status().equals(Status.FAILED) ? 1 : 0;
            }
        }
        boolean closed = false;
        for (int index = start; index < end; index++) {
            if (index == first) {
                StepFold fold = new StepFold("\n" + entries.get(index).id(), steps, failed);
                lines.add(new OutlineLine(index, fold));
                closed = !opened.contains(fold.id());
            }
            if (!closed || index == answer || !isStep(entries.get(index))) {
                lines.add(new OutlineLine(index, null));
            }
        }
    }

    static boolean isMessage(Entry entry, Entry.Message.Role role) {
        return entry instanceof Entry.Message message && message.role() == role;
    }

    /** What still runs is none, so that it stays in sight and can be stopped. */
    private static boolean isStep(Entry entry) {
        return switch (entry) {
            case Entry.Message message -> message.role() != Entry.Message.Role.USER;
            case Entry.ToolCall call -> !call.status().equals(Status.IN_PROGRESS);
            case Entry.Terminal terminal -> terminal.exit() != null;
            case Entry.Subagent subagent -> subagent.activity() == Activity.IDLE;
            case Entry.Plan _, Entry.Relay _ -> true;
            case Entry.Notice _, Entry.Summary _, Entry.Compaction _, Entry.Unknown _ -> false;
        };
    }
}
