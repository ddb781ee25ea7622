package dev.reins.terminal.tools;

import dev.reins.client.model.ToolContent;
import dev.reins.present.diff.Diffs;
import dev.reins.present.wording.ShortPaths;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The change to one file.
 *
 * @param path empty if a patch does not name its file
 * @param hunks the lines of a unified diff without those that name the file, after any that tell of its mode or a move
 */
record FileDiff(String operation, String path, List<String> hunks) {
    static List<FileDiff> of(ToolContent.Diff diff, Path workspace) {
        List<FileDiff> files = new ArrayList<>();
        if (diff.patch() != null) {
            files.addAll(ofPatch(VerbatimText.split(diff.patch()), workspace));
        }
        for (ToolContent.Change change : diff.changes()) {
            String path = ShortPaths.in(change.path(), workspace);
            String label = change.oldPath() == null ? path : ShortPaths.in(change.oldPath(), workspace) + " → " + path;
            int patched = diff.patch() == null ? -1 : indexOf(files, path, change.path());
            if (patched >= 0) {
                files.set(patched, new FileDiff(change.operation(), label, files.get(patched).hunks));
            } else {
                List<String> lines = VerbatimText.split(Diffs.unified(new ToolContent.Diff(List.of(change), null)));
                List<String> hunks =
                        lines.stream().dropWhile(line -> !line.startsWith("@@")).toList();
                files.add(new FileDiff(change.operation(), label, hunks));
            }
        }
        return files;
    }

    private static int indexOf(List<FileDiff> files, String shortPath, String path) {
        for (int i = 0; i < files.size(); i++) {
            String named = files.get(i).path;
            if (named.isEmpty() || named.equals(shortPath) || path.equals("/" + named)) {
                return i;
            }
        }
        return -1;
    }

    private static List<FileDiff> ofPatch(List<String> lines, Path workspace) {
        List<FileDiff> files = new ArrayList<>();
        boolean fromGit = false;
        boolean inGitHeader = false;
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            if (line.startsWith("diff --git ")) {
                fromGit = true;
                inGitHeader = true;
                files.add(new FileDiff(
                        "modify", named(line.substring(line.lastIndexOf(' ') + 1), workspace), new ArrayList<>()));
            } else if ((inGitHeader || !fromGit) && isHeader(lines, i)) {
                String before = line.substring(4);
                String after = lines.get(++i).substring(4);
                String operation = before.equals("/dev/null") ? "add" : after.equals("/dev/null") ? "delete" : "modify";
                List<String> remarks = inGitHeader ? files.removeLast().hunks : new ArrayList<>();
                files.add(new FileDiff(
                        operation, named(operation.equals("delete") ? before : after, workspace), remarks));
                inGitHeader = false;
            } else if (!inGitHeader || !line.matches("index .*|(new|deleted) file mode 100644")) {
                if (files.isEmpty()) {
                    files.add(new FileDiff("modify", "", new ArrayList<>()));
                }
                files.getLast().hunks.add(line);
            }
        }
        return files;
    }

    /** Git's prefix may have taken the place of an absolute path's first slash. */
    private static String named(String header, Path workspace) {
        String path = header.replaceFirst("^[ab]/", "");
        String inside = ShortPaths.in("/" + path, workspace);
        return inside.startsWith("/") ? ShortPaths.in(path, workspace) : inside;
    }

    private static boolean isHeader(List<String> lines, int index) {
        return index + 1 < lines.size()
                && lines.get(index).startsWith("--- ")
                && lines.get(index + 1).startsWith("+++ ");
    }

    Line heading(Style pathStyle) {
        return VerbatimText.line(path, pathStyle).plus(summary());
    }

    /** What happened to the file unless it was only edited, and how many lines it gained and lost. */
    Line summary() {
        String label = switch (operation) {
            case "modify" -> "";
            case "add" -> " (new)";
            case "delete" -> " (deleted)";
            case "move" -> " (moved)";
            case "copy" -> " (copied)";
            default -> " (" + operation + ")";
        };
        long added = hunks.stream().filter(line -> line.startsWith("+")).count();
        long removed = hunks.stream().filter(line -> line.startsWith("-")).count();
        return VerbatimText.line(label, Style.MUTED)
                .plus(added == 0 ? "" : " +" + added, Style.GOOD)
                .plus(removed == 0 ? "" : " −" + removed, Style.BAD);
    }
}
