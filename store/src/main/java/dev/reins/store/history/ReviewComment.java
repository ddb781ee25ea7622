package dev.reins.store.history;

import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A remark on some lines of a file, which waits to be sent to the agent.
 *
 * @param path as a diff names the file; empty for a remark on the whole change
 * @param line the first of its lines in the file, as that was when it was made; 0 if it is about none
 * @param code those lines, each behind the sign that it had in the diff
 * @param reviewer the agent that wrote it; null if the user did
 * @param kept false for a reviewer's until the user has kept it
 */
public record ReviewComment(
        String id,
        String path,
        int line,
        List<String> code,
        String text,
        @Nullable String reviewer,
        boolean kept) {
    /** A comment with a new id. */
    public static ReviewComment of(String path, int line, List<String> code, String text, @Nullable String reviewer) {
        return new ReviewComment(
                HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong()),
                path,
                line,
                code,
                text,
                reviewer,
                reviewer == null);
    }

    /** The same as the user keeps it, perhaps in other words. */
    public ReviewComment keptAs(String words) {
        return new ReviewComment(id, path, line, code, words, reviewer, true);
    }

    /** The lines that the file had, without their signs. */
    public List<String> linesInFile() {
        return code.stream()
                .filter(each -> !each.isEmpty() && !each.startsWith("-"))
                .map(each -> each.substring(1))
                .toList();
    }
}
