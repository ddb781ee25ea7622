package dev.reins.changes;

import dev.reins.client.system.PrivateFiles;
import dev.reins.client.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The temporary store and files of one comparison of a worktree with its checkout. Closing it deletes them. */
final class MergeScratch implements AutoCloseable {
    /** {@code git merge-file} exits with the number of conflicts, up to this. */
    private static final int MOST_CONFLICTS = 127;

    final SnapshotStore store;
    final Blobs blobs;
    private int files;

    /** Whatever a killed process has left in the folder is deleted first. */
    MergeScratch(Path folder, Map<String, String> env) throws IOException {
        PrivateFiles.deleteTree(folder);
        store = new SnapshotStore(folder, env);
        store.create();
        blobs = new Blobs(store);
    }

    /** A path that nothing has yet. */
    Path newFile() {
        return store.folder().resolve("file-" + ++files);
    }

    FileContent write(byte[] content) throws IOException {
        return FileContent.read(Files.write(newFile(), content), blobs);
    }

    /** Whether the three can be merged line by line. A base that is absent counts as empty. */
    static boolean areText(FileContent ours, FileContent base, FileContent theirs) throws IOException {
        return ours.isText() && theirs.isText() && (base.isAbsent() || base.isText());
    }

    List<ConflictHunk> conflicts(FileContent ours, FileContent base, FileContent theirs) throws IOException {
        String size = "--marker-size=" + ConflictHunk.MARKER_SIZE;
        return ConflictHunk.parse(RawPaths.raw(mergeFile(ours, base, theirs, List.of("--diff3", size))));
    }

    /** The merged text, in which conflicts are settled as asked, or else marked. */
    FileContent merge(FileContent ours, FileContent base, FileContent theirs, Worktree.Resolution resolution)
            throws IOException {
        List<String> flags = switch (resolution) {
            case OURS -> List.of("--diff3", "--ours");
            case THEIRS -> List.of("--diff3", "--theirs");
            case NONE, MARKERS -> List.of("-L", "checkout", "-L", "base", "-L", "worktree");
        };
        return write(mergeFile(ours, base, theirs, flags));
    }

    private byte[] mergeFile(FileContent ours, FileContent base, FileContent theirs, List<String> flags)
            throws IOException {
        List<String> command = new ArrayList<>(List.of("merge-file", "--quiet", "--stdout"));
        command.addAll(flags);
        List<FileContent> sides = List.of(ours, base, theirs);
        for (int i = 0; i < sides.size(); i++) {
            // Copies, since a name that is not UTF-8 cannot be an argument.
            Path file = sides.get(i).file();
            Files.write(store.folder().resolve("side-" + i), file == null ? new byte[0] : Files.readAllBytes(file));
            command.add("side-" + i);
        }
        Subprocess.ProcessResult result = store.git().attempt(command.toArray(String[]::new));
        return result.status() <= MOST_CONFLICTS && result.errors().isBlank() ? result.output() : result.checked();
    }

    @Override
    public void close() throws IOException {
        blobs.close();
        PrivateFiles.deleteTree(store.folder());
    }
}
