package dev.reins.present.diff;

import dev.reins.client.model.ToolContent;
import dev.reins.present.wording.ShortPaths;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The change to one file, as the lines of a unified diff without those that name the file.
 *
 * @param path empty if a patch does not name its file
 * @param oldPath null unless the file was moved or copied
 */
public record FileDiff(
        String operation, String path, @Nullable String oldPath, List<PatchLine> lines) {
    /** The files of the diffs in a tool call's content, with their paths shortened. */
    public static List<FileDiff> of(List<ToolContent> content, Path workspace) {
        List<FileDiff> files = new ArrayList<>();
        for (ToolContent piece : content) {
            if (piece instanceof ToolContent.Diff diff) {
                files.addAll(of(diff, workspace, EditLocator.UNKNOWN));
            }
        }
        return files;
    }

    /** The same for one diff, with the true numbers of its lines where those can be found. */
    public static List<FileDiff> of(ToolContent.Diff diff, Path workspace, EditLocator places) {
        List<FileDiff> files = new ArrayList<>(diff.patch() == null ? List.of() : PatchReader.read(diff.patch()));
        files.replaceAll(file -> new FileDiff(file.operation, shortened(file.path, workspace), null, file.lines));
        for (ToolContent.Change change : diff.changes()) {
            String path = ShortPaths.in(change.path(), workspace);
            String oldPath = change.oldPath() == null ? null : ShortPaths.in(change.oldPath(), workspace);
            int patched = diff.patch() == null ? -1 : indexOf(files, path, change.path());
            if (patched >= 0) {
                files.set(patched, new FileDiff(change.operation(), path, oldPath, files.get(patched).lines));
            } else {
                files.add(new FileDiff(change.operation(), path, oldPath, Diffs.lines(change, places)));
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

    /** Git's prefix may have taken the place of an absolute path's first slash. */
    private static String shortened(String path, Path workspace) {
        String inside = ShortPaths.in("/" + path, workspace);
        return inside.startsWith("/") ? ShortPaths.in(path, workspace) : inside;
    }

    /** The path, after the old one if there is that. */
    public String label() {
        return oldPath == null ? path : oldPath + " → " + path;
    }

    public int count(PatchLine.PatchLineKind kind) {
        return (int) lines.stream().filter(line -> line.kind() == kind).count();
    }
}
