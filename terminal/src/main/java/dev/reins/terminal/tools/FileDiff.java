package dev.reins.terminal.tools;

import dev.reins.client.model.ToolContent;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.workbench.report.Diffs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The change to one file.
 *
 * @param path empty if a patch does not name its file
 * @param hunks the lines of a unified diff, without the file's header
 */
record FileDiff(String operation, String path, List<String> hunks) {
    static List<FileDiff> of(ToolContent.Diff diff, Path workspace) {
        List<FileDiff> files = new ArrayList<>();
        if (diff.patch() != null) {
            files.addAll(ofPatch(Verbatim.split(diff.patch()), workspace));
        }
        for (ToolContent.Change change : diff.changes()) {
            String path = ShortPaths.in(change.path(), workspace);
            String label = change.oldPath() == null ? path : ShortPaths.in(change.oldPath(), workspace) + " → " + path;
            int patched = diff.patch() == null ? -1 : indexOf(files, path, change.path());
            if (patched >= 0) {
                files.set(patched, new FileDiff(change.operation(), label, files.get(patched).hunks));
            } else {
                List<String> lines = Verbatim.split(Diffs.unified(new ToolContent.Diff(List.of(change), null)));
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
        boolean inHunk = false;
        boolean fromGit = false;
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            if (line.startsWith("diff --git ")) {
                fromGit = true;
                inHunk = false;
            } else if (!(inHunk && fromGit) && isHeader(lines, i)) {
                String before = line.substring(4);
                String after = lines.get(++i).substring(4);
                String operation = before.equals("/dev/null") ? "add" : after.equals("/dev/null") ? "delete" : "modify";
                String path = (operation.equals("delete") ? before : after).replaceFirst("^[ab]/", "");
                String absolute = ShortPaths.in("/" + path, workspace);
                path = absolute.startsWith("/") ? ShortPaths.in(path, workspace) : absolute;
                files.add(new FileDiff(operation, path, new ArrayList<>()));
            } else if (inHunk || !fromGit || line.startsWith("@@")) {
                inHunk = true;
                if (files.isEmpty()) {
                    files.add(new FileDiff("modify", "", new ArrayList<>()));
                }
                files.getLast().hunks.add(line);
            }
        }
        return files;
    }

    private static boolean isHeader(List<String> lines, int index) {
        return index + 1 < lines.size()
                && lines.get(index).startsWith("--- ")
                && lines.get(index + 1).startsWith("+++ ");
    }

    Line heading(Style pathStyle) {
        return Verbatim.line(path, pathStyle).plus(summary());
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
        return Verbatim.line(label, Style.MUTED)
                .plus(added == 0 ? "" : " +" + added, Style.GOOD)
                .plus(removed == 0 ? "" : " −" + removed, Style.BAD);
    }
}
