package dev.reins.changes;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges two edits of a text line by line. Git finds each side's hunks, but its own merge would take neighbouring lines for a
 * conflict, and a user's edit is often right beside the agent's.
 */
final class LineMerge {
    private LineMerge() {}

    /** Null if any is no text, or if both sides changed the same lines and theirs are not to win. */
    static byte @Nullable [] merge(Git git, Path base, Path ours, Path theirs, boolean theirsWin) throws IOException {
        List<Hunk> own = Hunk.between(git, base, ours);
        List<Hunk> all = Hunk.between(git, base, theirs);
        if (own.isEmpty() || all.isEmpty()) {
            return null;
        }
        List<Hunk> other = List.copyOf(all);
        int next = 0;
        for (Hunk hunk : own) {
            while (next < other.size() && other.get(next).end() <= hunk.start() && !hunk.overlaps(other.get(next))) {
                next++;
            }
            if (next == other.size() || !hunk.overlaps(other.get(next))) {
                all.add(hunk);
            } else if (!theirsWin && !hunk.makesSameChange(other.get(next))) {
                return null;
            }
        }
        all.sort(Comparator.comparingInt(Hunk::start).thenComparingInt(Hunk::end));
        List<String> merged = Hunk.apply(Hunk.linesOf(RawPaths.raw(Files.readAllBytes(base))), all);
        // One side has dropped the last line break, where the other goes on.
        boolean joins = merged.stream().limit(Math.max(0, merged.size() - 1)).anyMatch(line -> !line.endsWith("\n"));
        return joins ? null : RawPaths.bytes(String.join("", merged));
    }
}
