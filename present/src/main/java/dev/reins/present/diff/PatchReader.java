package dev.reins.present.diff;

import static java.util.Objects.requireNonNullElse;

import dev.reins.present.diff.PatchLine.PatchLineKind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a unified diff into files and numbered lines. It drops only what names a file, however malformed the rest is. */
public final class PatchReader {
    /** The header of a hunk whose place in its file is not known. */
    static final String UNPLACED_HUNK = "@@ … @@";

    private static final Pattern HUNK =
            Pattern.compile("@@ -(\\d{1,9})(?:,(\\d{1,9}))? \\+(\\d{1,9})(?:,(\\d{1,9}))? @@");

    private final List<FileDiff> files = new ArrayList<>();
    private int oldLine;
    private int newLine;

    /** Where the latest hunk says that it ends. */
    private int oldEnd;

    private int newEnd;

    private PatchReader() {}

    public static List<FileDiff> read(String patch) {
        return new PatchReader().read(patch.split("\r?\n"));
    }

    private List<FileDiff> read(String[] lines) {
        boolean fromGit = false;
        boolean inGitHeader = false;
        for (int i = 0; i < lines.length; i++) {
            String line = lines[i];

            if (line.startsWith("diff --git ")) {
                fromGit = true;
                inGitHeader = true;
                begin("modify", line.substring(line.lastIndexOf(' ') + 1), new ArrayList<>());
            } else if (looksLikeHeader(lines, i) && (inGitHeader || (!fromGit && !isInHunk(lines, i)))) {
                String before = line.substring(4);
                String after = lines[++i].substring(4);
                String operation = before.equals("/dev/null") ? "add" : after.equals("/dev/null") ? "delete" : "modify";
                List<PatchLine> notes = inGitHeader ? files.removeLast().lines() : new ArrayList<>();
                begin(operation, operation.equals("delete") ? before : after, notes);
                inGitHeader = false;
            } else if (!inGitHeader || !line.matches("index .*|(new|deleted) file mode 100644")) {
                if (files.isEmpty()) {
                    begin("modify", "", new ArrayList<>());
                }
                files.getLast().lines().add(parse(line));
            }
        }
        return files;
    }

    private static boolean looksLikeHeader(String[] lines, int at) {
        return at + 1 < lines.length && lines[at].startsWith("--- ") && lines[at + 1].startsWith("+++ ");
    }

    /** Whether two lines belong to the latest hunk. One that claims more lines than it has ends before the next header. */
    private boolean isInHunk(String[] lines, int at) {
        boolean endsHunk = oldLine + 1 == oldEnd && newLine + 1 == newEnd;
        boolean beforeHunk = at + 2 < lines.length && lines[at + 2].startsWith("@@ ");
        return endsHunk || (oldLine < oldEnd && newLine < newEnd && (!beforeHunk || oldEnd == Integer.MAX_VALUE));
    }

    private void begin(String operation, String name, List<PatchLine> lines) {
        files.add(new FileDiff(operation, name.replaceFirst("^[ab]/", ""), null, lines));
    }

    private PatchLine parse(String line) {
        Matcher hunk = HUNK.matcher(line);
        if (hunk.lookingAt()) {
            oldLine = Integer.parseInt(hunk.group(1));
            oldEnd = oldLine + Integer.parseInt(requireNonNullElse(hunk.group(2), "1"));
            newLine = Integer.parseInt(hunk.group(3));
            newEnd = newLine + Integer.parseInt(requireNonNullElse(hunk.group(4), "1"));
            return new PatchLine(PatchLineKind.HUNK_HEADER, line, 0);
        } else if (line.equals(UNPLACED_HUNK)) {
            oldEnd = Integer.MAX_VALUE;
            newEnd = Integer.MAX_VALUE;
            return new PatchLine(PatchLineKind.HUNK_HEADER, line, 0);
        } else if (line.startsWith("+")) {
            return new PatchLine(PatchLineKind.ADDED, line.substring(1), newLine++);
        } else if (line.startsWith("-")) {
            return new PatchLine(PatchLineKind.REMOVED, line.substring(1), oldLine++);
        } else if (line.startsWith(" ") || (line.isEmpty() && oldLine < oldEnd)) {
            oldLine++;
            return new PatchLine(PatchLineKind.UNCHANGED, line.isEmpty() ? "" : line.substring(1), newLine++);
        }
        return new PatchLine(PatchLineKind.NOTE, line, 0);
    }
}
