package dev.reins.changes;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Records what copying and the set-up have left in a new worktree, so that it does not count as a session's work. */
final class PreparedFiles {
    /** A larger ignored file is known only by its time. If the session changes one that the user has too, that is a conflict. */
    private static final long MAX_HASHED_BYTES = 1 << 20;

    private PreparedFiles() {}

    static void record(RepositoryPair project, MergeScratch scratch) throws IOException {
        WorktreeState state = WorktreeState.read(project.worktree());
        WorktreeIgnoredFiles ignored = new WorktreeIgnoredFiles(state);
        for (WorktreeDelta delta : WorktreeDelta.of(project, scratch)) {
            ignored.addFrom(delta.repository());
            for (VersionMove move : delta.moves()) {
                Path file = RawPaths.resolve(project.worktree(), move.path());
                state.prepared.put(move.path(), move.to().isAbsent() ? "" : idOf(file, scratch));
            }
        }
        for (String path : ignored.files) {
            Path file = RawPaths.resolve(project.worktree(), path);
            FileStat stat = FileStat.of(file);
            if (stat != null
                    && stat.size() <= MAX_HASHED_BYTES
                    && (Files.isReadable(file) || Files.isSymbolicLink(file))) {
                state.prepared.put(path, idOf(file, scratch));
            }
        }
        state.markReady();
        state.save();
    }

    private static String idOf(Path file, MergeScratch scratch) throws IOException {
        return FileContent.read(file, scratch.blobs).version().blob();
    }
}
