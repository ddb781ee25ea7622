package dev.reins.agents.registry;

import dev.reins.agents.machine.CacheFiles;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The record of a finished install, in the folder of its version. It is written last, so an install without one does not
 * count. It lists each file's size, time and checksum; as in git's index, a file is read only if its time has changed.
 *
 * <p>The format is binary because each start reads it: a header with a checksum, then one entry for each file.
 *
 * @param source what it is a version of; only versions of one source stand in for each other
 * @param program the file that starts the agent
 */
public record InstallManifest(Path folder, String source, String version, Path program) {
    private static final String FILE = "manifest";
    private static final int FORMAT = 1;

    private record InstalledFile(String path, long size, long time, long checksum) {}

    /** Null if the folder holds no finished install. This looks at no file but the program. */
    public static @Nullable InstallManifest in(Path folder) {
        if (!folder.resolve(FILE).toFile().isFile()) {
            return null;
        }
        try (DataInputStream in = open(folder)) {
            InstallManifest manifest = readHeader(folder, in);
            return Files.isRegularFile(manifest.program) && Files.isExecutable(manifest.program) ? manifest : null;
        } catch (IOException damaged) {
            return null;
        }
    }

    /** Records the files below {@code files}, which lies in the folder, and so finishes the install. */
    void write(Path files) throws IOException {
        List<InstalledFile> entries = new ArrayList<>();
        Files.walkFileTree(files, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
                // Python rewrites these as it runs.
                return inner.endsWith("__pycache__") ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                entries.add(entry(folder.relativize(file).toString(), attributes));
                return FileVisitResult.CONTINUE;
            }
        });
        save(entries);
    }

    /** Whether each file is as it was installed. Files that were added do not matter. */
    public boolean isIntact() {
        List<InstalledFile> entries = new ArrayList<>();
        boolean touched = false;
        try (DataInputStream in = open(folder)) {
            if (!readHeader(folder, in).program.equals(program)) {
                return false;
            }
            for (int left = in.readInt(); left > 0; left--) {
                InstalledFile noted = new InstalledFile(in.readUTF(), in.readLong(), in.readLong(), in.readLong());
                BasicFileAttributes now = Files.readAttributes(
                        folder.resolve(noted.path), BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
                boolean sameTime = now.lastModifiedTime().toMillis() == noted.time;
                if (now.isDirectory() || now.isOther() || now.size() != noted.size) {
                    return false;
                }
                InstalledFile found = sameTime ? noted : entry(noted.path, now);
                if (found.checksum != noted.checksum) {
                    return false;
                }
                touched |= !sameTime;
                entries.add(found);
            }
        } catch (IOException | IllegalArgumentException damaged) {
            return false;
        }
        if (touched) {
            try {
                save(entries);
            } catch (IOException ignored) {
                // A cache that cannot be written is only slower to check.
            }
        }
        return !entries.isEmpty();
    }

    private InstalledFile entry(String path, BasicFileAttributes attributes) throws IOException {
        CRC32 sum = new CRC32();
        if (attributes.isRegularFile()) {
            try (InputStream content = new CheckedInputStream(Files.newInputStream(folder.resolve(path)), sum)) {
                content.transferTo(OutputStream.nullOutputStream());
            }
        }
        return new InstalledFile(
                path, attributes.size(), attributes.lastModifiedTime().toMillis(), sum.getValue());
    }

    private void save(List<InstalledFile> entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        String path = folder.relativize(program).toString();
        out.writeUTF(source);
        out.writeUTF(version);
        out.writeUTF(path);
        out.writeInt(headerChecksum(source, version, path));
        out.writeInt(entries.size());
        for (InstalledFile entry : entries) {
            out.writeUTF(entry.path);
            out.writeLong(entry.size);
            out.writeLong(entry.time);
            out.writeLong(entry.checksum);
        }
        CacheFiles.replace(folder.resolve(FILE), bytes.toByteArray());
    }

    private static DataInputStream open(Path folder) throws IOException {
        return new DataInputStream(new BufferedInputStream(Files.newInputStream(folder.resolve(FILE))));
    }

    private static InstallManifest readHeader(Path folder, DataInputStream in) throws IOException {
        String source = in.readUTF();
        String version = in.readUTF();
        String path = in.readUTF();
        if (in.readInt() != headerChecksum(source, version, path)) {
            throw new IOException("the manifest is damaged");
        }
        return new InstallManifest(folder, source, version, folder.resolve(path));
    }

    private static int headerChecksum(String source, String version, String path) {
        return List.of(FORMAT, source, version, path).hashCode();
    }
}
