package dev.reins.changes;

import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;

/**
 * A scratch repository that borrows a store's blobs, and has a pair of commits for each set of moves: one with the files before
 * them, and on top of it one with the files after. So a comparison costs what the changes do, and never writes to the store.
 */
final class ScratchTrees implements AutoCloseable {
    private final SnapshotStore store;
    private final SnapshotStore scratch;
    private final StringBuilder script = new StringBuilder();
    private int marks;

    ScratchTrees(SnapshotStore store) throws IOException {
        this.store = store;
        scratch = new SnapshotStore(Files.createTempDirectory("reins-diff-"), store.env());
    }

    /**
     * @param moves by the path that each is to have in the trees
     * @param contents by id, the blobs that the store lacks
     */
    void add(Map<String, VersionMove> moves, Map<String, byte[]> contents) {
        contents.values()
                .forEach(bytes -> script.append("blob\ndata " + bytes.length + "\n" + RawPaths.raw(bytes) + "\n"));
        for (boolean before : List.of(true, false)) {
            script.append(
                    "commit refs/heads/moves\nmark :" + ++marks + "\ncommitter Reins <> 0 +0000\ndata 0\ndeleteall\n");
            moves.forEach((path, move) -> {
                FileVersion version = before ? move.from() : move.to();
                if (version.hasContent()) {
                    script.append("M " + version.gitMode() + " " + version.blob() + " " + RawPaths.quoted(path) + "\n");
                }
            });
        }
        script.append("\nget-mark :" + marks + "\n");
    }

    /** Writes the commits, and gives the later one of each pair, one id on each line. */
    String write() throws IOException {
        scratch.create();
        return git().config("core.fsync=none").feed(script, "fast-import", "--quiet");
    }

    Git git() {
        String objects = RawPaths.quoted(RawPaths.raw(store.folder().resolve("objects")));
        return scratch.git().with("GIT_ALTERNATE_OBJECT_DIRECTORIES", objects);
    }

    @Override
    public void close() throws IOException {
        PrivateFiles.deleteTree(scratch.folder());
    }
}
