package dev.reins.changes;

import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * A bare git repository of ours. It holds only blobs, in packs that never change. It has no refs and no index, so git
 * takes no lock in it that a crash could leave behind.
 */
record SnapshotStore(Path folder, Map<String, String> env) {
    private static final String CONFIG = """
            [core]
            repositoryFormatVersion = 0
            compression = 1
            [fastimport]
            unpackLimit = 0
            [gc]
            auto = 0
            pruneExpire = never
            """;

    boolean exists() {
        return Files.exists(folder.resolve("HEAD"));
    }

    void create() throws IOException {
        if (!exists()) {
            PrivateFiles.createFolders(packs());
            PrivateFiles.createFolders(folder.resolve("refs"));
            FileTasks.replace(folder.resolve("config"), RawPaths.bytes(CONFIG));
            FileTasks.replace(folder.resolve("HEAD"), RawPaths.bytes("ref: refs/heads/none\n"));
        }
    }

    Git git() {
        return Git.bare(folder, env);
    }

    /** What a file of the workspace is called while it is being restored. Each store has a name of its own. */
    String draftName() {
        return ".reins-" + Integer.toHexString(folder.toString().hashCode()) + ".tmp";
    }

    Path packs() {
        return folder.resolve("objects/pack");
    }

    /** Makes new packs private, and removes what a git that was killed left behind. */
    void tidy() throws IOException {
        for (Path file : PrivateFiles.list(packs())) {
            String name = file.getFileName().toString();
            if (name.startsWith("tmp_") || name.endsWith(".keep")) {
                Files.deleteIfExists(file);
            } else if (!Files.getPosixFilePermissions(file).equals(PrivateFiles.FILE)) {
                Files.setPosixFilePermissions(file, PrivateFiles.FILE);
            }
        }
        for (Path file : PrivateFiles.list(folder)) {
            if (file.getFileName().toString().startsWith("fast_import_crash_")) {
                Files.deleteIfExists(file);
            }
        }
    }
}
