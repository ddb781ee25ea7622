package dev.reins.changes;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Merges two edits of a text line by line. Git finds each side's hunks, but its own merge would take neighbouring lines for a
 * conflict, and a user's edit is often right beside the agent's.
 */
final class LineMerge {
    private static final Pattern HEADER =
            Pattern.compile("^@@ -(\\d+)(?:,(\\d+))? \\+(\\d+)(?:,(\\d+))? @@", Pattern.MULTILINE | Pattern.UNIX_LINES);

    /** The base's lines from {@code start} up to {@code end} become these. */
    private record Hunk(int start, int end, List<String> lines) {
        /** Two insertions at one place have no order. */
        boolean overlaps(Hunk other) {
            return (start < other.end && other.start < end) || (start == other.start && end == other.end);
        }
    }

    private LineMerge() {}

    /** Null if any is no text, or if both sides changed the same lines and theirs are not to win. */
    static byte @Nullable [] merge(Git git, Path base, Path ours, Path theirs, boolean theirsWin) throws IOException {
        List<Hunk> own = hunks(git, base, ours);
        List<Hunk> all = hunks(git, base, theirs);
        if (own.isEmpty() || all.isEmpty()) {
            return null;
        }
        List<Hunk> other = List.copyOf(all);
        int next = 0;
        for (Hunk hunk : own) {
            while (next < other.size() && other.get(next).end <= hunk.start && !hunk.overlaps(other.get(next))) {
                next++;
            }
            if (next == other.size() || !hunk.overlaps(other.get(next))) {
                all.add(hunk);
            } else if (!theirsWin && !hunk.equals(other.get(next))) {
                return null;
            }
        }
        all.sort(Comparator.comparingInt(Hunk::start).thenComparingInt(Hunk::end));
        List<String> lines = lines(base);
        List<String> merged = new ArrayList<>();
        int kept = 0;
        for (Hunk hunk : all) {
            merged.addAll(lines.subList(kept, hunk.start));
            merged.addAll(hunk.lines);
            kept = hunk.end;
        }
        merged.addAll(lines.subList(kept, lines.size()));
        // One side has dropped the last line break, where the other goes on.
        boolean joins = merged.stream().limit(Math.max(0, merged.size() - 1)).anyMatch(line -> !line.endsWith("\n"));
        return joins ? null : RawPaths.bytes(String.join("", merged));
    }

    /** In order; none for a binary file. */
    private static List<Hunk> hunks(Git git, Path base, Path edited) throws IOException {
        var diff = git.attempt("diff", "--no-index", "--unified=0", "--", base.toString(), edited.toString());
        Matcher header = HEADER.matcher(RawPaths.raw(diff.status() == 1 ? diff.output() : diff.checked()));
        List<String> lines = lines(edited);
        List<Hunk> hunks = new ArrayList<>();
        while (header.find()) {
            int removed = header.group(2) == null ? 1 : Integer.parseInt(header.group(2));
            int added = header.group(4) == null ? 1 : Integer.parseInt(header.group(4));
            // An empty range is numbered by the line before it.
            int start = Integer.parseInt(header.group(1)) - (removed == 0 ? 0 : 1);
            int from = Integer.parseInt(header.group(3)) - (added == 0 ? 0 : 1);
            hunks.add(new Hunk(start, start + removed, lines.subList(from, from + added)));
        }
        return hunks;
    }

    /** Each with its line break. */
    private static List<String> lines(Path file) throws IOException {
        String text = RawPaths.raw(Files.readAllBytes(file));
        return text.isEmpty() ? List.of() : List.of(text.split("(?<=\n)", 0));
    }
}
