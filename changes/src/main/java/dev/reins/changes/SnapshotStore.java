package dev.reins.changes;

import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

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

    private static final String INCOMING = "incoming-";

    /** The starts of the names. The last two are the manifests of format 1. */
    private static final List<String> LEFTOVERS =
            List.of("scratch", "pulse", INCOMING, "tmp_", "fast_import_crash_", "base", "latest");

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

    /** The folder for what only the process that writes the store needs, such as the start of its running turn. */
    Path scratch() {
        return folder.resolve("scratch");
    }

    /** Makes an empty folder of objects, in which git writes a new pack without leaning on those that are there. */
    Path newIncoming() throws IOException {
        String name = INCOMING + Long.toHexString(ThreadLocalRandom.current().nextLong());
        return PrivateFiles.createFolders(folder.resolve("objects").resolve(name));
    }

    /** Moves the pack that git wrote there into the store, and gives its name. */
    String takePack(Path incoming) throws IOException {
        Path written = incoming.resolve("pack");
        String file = String.valueOf(PrivateFiles.list(written).getFirst().getFileName());
        Packfile pack = new Packfile(written, file.substring(0, file.indexOf('.')));
        Packfile kept = new Packfile(packs(), pack.name() + "-" + pack.checksum());
        PrivateFiles.rename(Files.setPosixFilePermissions(pack.data(), PrivateFiles.FILE), kept.data());
        PrivateFiles.rename(Files.setPosixFilePermissions(pack.index(), PrivateFiles.FILE), kept.index());
        return kept.name();
    }

    /** Gives this store all the content of another. */
    void linkPacksOf(Path other) throws IOException {
        for (Path file : PrivateFiles.list(new SnapshotStore(other, env).packs())) {
            String name = String.valueOf(file.getFileName());
            if (name.startsWith("pack-")) {
                try {
                    FileTasks.link(packs().resolve(name), file);
                } catch (FileSystemException noHardLinks) {
                    Files.copy(file, packs().resolve(name), StandardCopyOption.REPLACE_EXISTING);
                }
            }
        }
    }

    /** Removes what a writer leaves when it is killed, and all that is of use only during a turn. */
    void tidy() throws IOException {
        for (Path inner : List.of(folder, folder.resolve("objects"), packs())) {
            for (Path file : PrivateFiles.list(inner)) {
                String name = String.valueOf(file.getFileName());
                if (LEFTOVERS.stream().anyMatch(name::startsWith)) {
                    PrivateFiles.deleteTree(file);
                }
            }
        }
    }
}
