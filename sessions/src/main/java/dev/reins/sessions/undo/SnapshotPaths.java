package dev.reins.sessions.undo;

import dev.reins.changes.FileChange;
import dev.reins.client.system.PrivateFiles;
import dev.reins.store.input.UsageException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Matches the paths that people type with those in snapshots. */
public final class SnapshotPaths {
    private SnapshotPaths() {}

    /** Throws a {@link UsageException} if a saved session's workspace is gone. */
    public static void requireStillThere(Path workspace) {
        if (!Files.isDirectory(workspace)) {
            throw new UsageException(
                    "The session's workspace " + workspace + " is gone. If it has moved, name it with --cwd.");
        }
    }

    /**
     * Typed paths as the snapshots have them; none if one is the whole workspace. A relative one starts at {@code here} if
     * that is in the workspace, and otherwise at the workspace.
     */
    public static List<String> in(Path workspace, Path here, List<String> typed) {
        Path top = PrivateFiles.realPath(workspace);
        Path from = PrivateFiles.realPath(here);
        Path start = from.startsWith(top) ? from : top;
        List<String> paths = new ArrayList<>();
        for (String each : typed) {
            Path path = start.resolve(each).normalize();
            Path root = path.startsWith(top) ? top : workspace;
            if (each.isEmpty() || !path.startsWith(root)) {
                throw new UsageException("\"" + each + "\" is not in the session's workspace, " + workspace + ".");
            }
            paths.add(root.relativize(path).toString());
        }
        return paths.contains("") ? List.of() : paths;
    }

    /** Whether the file, under either name, is one of these paths or lies in one. */
    public static boolean isNamed(FileChange file, List<String> paths) {
        return Stream.of(file.path(), file.oldPath())
                .anyMatch(name -> name != null && paths.stream().anyMatch(path -> (name + "/").startsWith(path + "/")));
    }
}
