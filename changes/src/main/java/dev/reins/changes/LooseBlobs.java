package dev.reins.changes;

import dev.reins.client.system.PrivateFiles;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds contents that may never be needed, as plain files named by their ids, and merges versions. Putting a file here starts
 * no process, so it can be done while the agent waits. One thread uses it at a time.
 */
final class LooseBlobs implements AutoCloseable {
    private final Path folder;
    private final SnapshotStore store;
    private final Blobs blobs;

    LooseBlobs(Path folder, SnapshotStore store) {
        this.folder = folder;
        this.store = store;
        this.blobs = new Blobs(store);
    }

    /** Copies a file or a link. */
    FileVersion add(Path file, FileStat stat) throws IOException {
        Path copy = PrivateFiles.createFolders(folder)
                .resolve("copy-" + Thread.currentThread().threadId());
        String blob = blobs.copyTo(file, stat, copy);
        PrivateFiles.rename(copy, folder.resolve(blob));
        return new FileVersion(stat.mode(), blob);
    }

    /** Holds a raw text as a version with this mode. */
    FileVersion add(String text, int mode) throws IOException {
        Path file = Files.write(PrivateFiles.createFolders(folder).resolve("text"), RawPaths.bytes(text));
        return new FileVersion(mode, add(file, FileStat.require(file)).blob());
    }

    /** Holds contents by their ids. */
    void addAll(Map<String, byte[]> contents) throws IOException {
        for (Map.Entry<String, byte[]> each : contents.entrySet()) {
            Files.write(PrivateFiles.createFolders(folder).resolve(each.getKey()), each.getValue());
        }
    }

    /** By their ids, those of these versions' contents that are here. */
    Map<String, byte[]> contents(Stream<FileVersion> versions) throws IOException {
        Map<String, byte[]> contents = new HashMap<>();
        for (FileVersion version : versions.toList()) {
            Path file = file(version);
            if (file != null) {
                contents.put(version.blob(), Files.readAllBytes(file));
            }
        }
        return contents;
    }

    /** A version's raw content, from here or from the store; empty for one that has none. */
    String read(FileVersion version) throws IOException {
        return version.hasContent() ? RawPaths.raw(Files.readAllBytes(write(version, "read"))) : "";
    }

    /** Puts those of these versions that are here into the store. */
    void store(Stream<FileVersion> versions) throws IOException {
        for (FileVersion version : versions.distinct().toList()) {
            Path file = file(version);
            if (file != null) {
                blobs.put(file, FileStat.require(file));
            }
        }
        blobs.commit();
    }

    /** Null if the content is not here, and so in the store. */
    @Nullable
    Path file(FileVersion version) {
        return version.hasContent() && Files.exists(folder.resolve(version.blob()))
                ? folder.resolve(version.blob())
                : null;
    }

    /**
     * Our version with their changes to the base. Null if the two changed the same lines, unless theirs are to win there, and
     * null for what is no text.
     */
    @Nullable
    FileVersion merge(FileVersion base, FileVersion ours, FileVersion theirs, boolean theirsWin) throws IOException {
        if (!base.isFile() || !ours.isFile() || !theirs.isFile()) {
            return null;
        }
        int mode = theirs.mode() == base.mode() ? ours.mode() : theirs.mode();
        if (theirs.blob().equals(base.blob()) || theirs.blob().equals(ours.blob())) {
            return new FileVersion(mode, ours.blob());
        } else if (ours.blob().equals(base.blob())) {
            return new FileVersion(mode, theirs.blob());
        }
        Path result = write(ours, "ours");
        byte[] merged = LineMerge.merge(store.git(), write(base, "base"), result, write(theirs, "theirs"), theirsWin);
        return merged == null
                ? null
                : new FileVersion(
                        mode,
                        add(Files.write(result, merged), FileStat.require(result))
                                .blob());
    }

    private Path write(FileVersion version, String name) throws IOException {
        Path copy = PrivateFiles.createFolders(folder).resolve(name);
        Path loose = file(version);
        if (loose != null) {
            return Files.copy(loose, copy, StandardCopyOption.REPLACE_EXISTING);
        }
        Files.deleteIfExists(copy);
        try (OutputStream out =
                new FileOutputStream(PrivateFiles.createFile(copy).toFile())) {
            blobs.get(version.blob(), out);
        }
        return copy;
    }

    Path folder() {
        return folder;
    }

    /** The files stay. */
    @Override
    public void close() {
        blobs.close();
    }
}
