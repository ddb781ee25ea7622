package dev.reins.present.diff;

import static java.util.Objects.requireNonNullElse;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.ChangeDelta;
import com.github.difflib.patch.Chunk;
import com.github.difflib.patch.Patch;
import dev.reins.client.model.ToolContent;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A tool's changes to files, as unified diffs. */
public final class Diffs {
    private static final int CONTEXT_LINES = 3;

    /** Where a side starts, in a hunk's header. */
    private static final Pattern START = Pattern.compile("(?<=[-+])\\d+");

    /** Matching lines up costs the square of their number at worst, so past this the old text is shown as replaced whole. */
    private static final int MAX_MATCHED_LINES = 4000;

    private Diffs() {}

    /** A hunk whose place is not known has no numbers in its header. */
    public static String unified(ToolContent.Diff diff, EditLocator places) {
        if (diff.patch() != null) {
            return diff.patch();
        }
        List<String> lines = new ArrayList<>();
        for (ToolContent.Change change : diff.changes()) {
            List<String> hunks = unified(change, places);
            lines.addAll(hunks.isEmpty() ? List.of(change.operation() + " " + change.path()) : hunks);
        }
        return String.join("\n", lines);
    }

    /** The hunks of one change. */
    static List<PatchLine> lines(ToolContent.Change change, EditLocator places) {
        // The first two lines hold the paths, which could pass for anything.
        String hunks = unified(change, places).stream().skip(2).collect(Collectors.joining("\n"));
        return hunks.isEmpty() ? List.of() : PatchReader.read(hunks).getFirst().lines();
    }

    private static List<String> unified(ToolContent.Change change, EditLocator places) {
        List<String> lines = new ArrayList<>(unified(change));
        boolean whole = requireNonNullElse(change.oldText(), "").isEmpty() || change.newText() == null;
        int firstLine = lines.isEmpty() || whole ? 1 : places.firstLine(change);
        for (int i = 2; i < lines.size() && firstLine != 1; i++) {
            if (lines.get(i).startsWith("@@")) {
                lines.set(
                        i,
                        firstLine == 0
                                ? PatchReader.UNPLACED_HUNK
                                : START.matcher(lines.get(i))
                                        .replaceAll(start ->
                                                String.valueOf(Integer.parseInt(start.group()) + firstLine - 1)));
            }
        }
        return lines;
    }

    /** Empty if the text is the same. */
    private static List<String> unified(ToolContent.Change change) {
        List<String> before = requireNonNullElse(change.oldText(), "").lines().toList();
        List<String> after = requireNonNullElse(change.newText(), "").lines().toList();
        String oldPath = requireNonNullElse(change.oldPath(), change.path());
        return UnifiedDiffUtils.generateUnifiedDiff(
                oldPath, change.path(), before, patch(before, after), CONTEXT_LINES);
    }

    private static Patch<String> patch(List<String> before, List<String> after) {
        int shorter = Math.min(before.size(), after.size());
        int head = 0;
        while (head < shorter && before.get(head).equals(after.get(head))) {
            head++;
        }
        int tail = 0;
        while (head + tail < shorter
                && before.get(before.size() - 1 - tail).equals(after.get(after.size() - 1 - tail))) {
            tail++;
        }
        if (before.size() + after.size() - 2 * (head + tail) <= MAX_MATCHED_LINES) {
            return DiffUtils.diff(before, after);
        }
        Patch<String> whole = new Patch<>();
        whole.addDelta(new ChangeDelta<>(
                new Chunk<>(head, before.subList(head, before.size() - tail)),
                new Chunk<>(head, after.subList(head, after.size() - tail))));
        return whole;
    }
}
