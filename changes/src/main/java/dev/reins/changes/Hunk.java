package dev.reins.changes;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One run of changed lines: the old text's lines from {@code start} up to {@code end} become {@code lines}, which begin at
 * {@code newStart} in the new text. Lines are raw, have their line breaks, and count from 0.
 */
record Hunk(int start, int end, int newStart, List<String> lines) {
    private static final Pattern HEADER =
            Pattern.compile("^@@ -(\\d+)(?:,(\\d+))? \\+(\\d+)(?:,(\\d+))? @@", Pattern.MULTILINE | Pattern.UNIX_LINES);

    /** In order; none for a binary file. */
    static List<Hunk> between(Git git, Path base, Path edited) throws IOException {
        var diff = git.attempt("diff", "--no-index", "--unified=0", "--", base.toString(), edited.toString());
        Matcher header = HEADER.matcher(RawPaths.raw(diff.status() == 1 ? diff.output() : diff.checked()));
        List<String> lines = linesOf(RawPaths.raw(Files.readAllBytes(edited)));
        List<Hunk> hunks = new ArrayList<>();
        while (header.find()) {
            int removed = header.group(2) == null ? 1 : Integer.parseInt(header.group(2));
            int added = header.group(4) == null ? 1 : Integer.parseInt(header.group(4));
            // An empty range is numbered by the line before it.
            int start = Integer.parseInt(header.group(1)) - (removed == 0 ? 0 : 1);
            int from = Integer.parseInt(header.group(3)) - (added == 0 ? 0 : 1);
            hunks.add(new Hunk(start, start + removed, from, lines.subList(from, from + added)));
        }
        return hunks;
    }

    static List<String> linesOf(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split("(?<=\n)", 0));
    }

    /** The lines that hunks, which are in order and do not overlap, make of their base. */
    static List<String> apply(List<String> base, List<Hunk> hunks) {
        List<String> result = new ArrayList<>();
        int kept = 0;
        for (Hunk hunk : hunks) {
            result.addAll(base.subList(kept, hunk.start));
            result.addAll(hunk.lines);
            kept = hunk.end;
        }
        result.addAll(base.subList(kept, base.size()));
        return result;
    }

    int newEnd() {
        return newStart + lines.size();
    }

    /** Of two hunks on one base. Two insertions at one place have no order. */
    boolean overlaps(Hunk other) {
        return (start < other.end && other.start < end) || (start == other.start && end == other.end);
    }

    boolean makesSameChange(Hunk other) {
        return start == other.start && end == other.end && lines.equals(other.lines);
    }
}
