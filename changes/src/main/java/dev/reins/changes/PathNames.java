package dev.reins.changes;

import java.nio.file.Path;

/**
 * Gives files the raw names that a ledger records. One in the workspace or the rest of its repository is named from the
 * workspace, so that the name still holds when both have moved. Any other has its absolute path.
 *
 * @param top the folder that is covered for the workspace's sake
 */
record PathNames(Path workspace, Path top) {
    String of(Path file) {
        return RawPaths.raw(file.startsWith(top) ? workspace.relativize(file) : file);
    }

    /** The name of a node of a folder's snapshot. */
    String of(CoveredFolder folder, String path) {
        return folder.top().equals(workspace) ? path : of(RawPaths.resolve(folder.top(), path));
    }

    Path file(String name) {
        return RawPaths.locate(workspace, name);
    }
}
