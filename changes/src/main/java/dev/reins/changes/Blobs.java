package dev.reins.changes;

import dev.reins.client.system.PrivateFiles;
import dev.reins.client.system.Subprocess;
import java.io.ByteArrayInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collection;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * Moves content between the disk and the store, through at most one git process each way, started when first needed. What
 * is put goes into one new pack, and can be read after {@link #commit}. One thread uses it.
 *
 * <p>A {@link FileSystemException} is always about the workspace's file, and leaves this usable.
 */
final class Blobs implements AutoCloseable {
    /** The id of no bytes, which says nothing of where a file came from. */
    static final String EMPTY = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391";

    private final SnapshotStore store;
    private final byte[] buffer = new byte[64 * 1024];
    private @Nullable Subprocess writer;
    private @Nullable Path incoming;
    private @Nullable Subprocess reader;

    Blobs(SnapshotStore store) {
        this.store = store;
    }

    /** Begins the id of a blob. Finding the algorithm takes milliseconds, which a snapshot with nothing to read is spared. */
    private MessageDigest newDigest(long size) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-1");
            digest.update(RawPaths.bytes("blob " + size + "\0"));
            return digest;
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The id that a file's or a link's content would have. */
    String hash(Path file, FileStat stat) throws IOException {
        return copy(file, stat, OutputStream.nullOutputStream(), false);
    }

    /** Stores a file's or a link's content, and returns its id. */
    String put(Path file, FileStat stat) throws IOException {
        if (writer == null) {
            incoming = store.newIncoming();
            writer = store.git()
                    .with("GIT_OBJECT_DIRECTORY", "objects/" + incoming.getFileName())
                    .start("fast-import", "--quiet", "--depth=0", "--done");
        }
        Subprocess call = writer;
        try {
            return copy(file, stat, call.input(), true);
        } catch (FileSystemException e) {
            throw e;
        } catch (IOException e) {
            Git.finish(call, new byte[0]).checked();
            throw e;
        }
    }

    /** Writes a file's content, or a link's target, to a new file, and returns its id. */
    String copyTo(Path file, FileStat stat, Path copy) throws IOException {
        Files.deleteIfExists(copy);
        try (OutputStream out =
                new FileOutputStream(PrivateFiles.createFile(copy).toFile())) {
            return copy(file, stat, out, false);
        }
    }

    private String copy(Path file, FileStat stat, OutputStream out, boolean framed) throws IOException {
        byte[] target =
                stat.type() == FileVersion.LINK ? RawPaths.bytes(RawPaths.raw(Files.readSymbolicLink(file))) : null;
        long size = target == null ? stat.size() : target.length;
        try (InputStream in = target == null
                ? Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS)
                : new ByteArrayInputStream(target)) {
            MessageDigest digest = newDigest(size);
            if (framed) {
                out.write(RawPaths.bytes("blob\ndata " + size + "\n"));
            }
            boolean whole = true;
            // Git was promised this many bytes, so it gets them even if the file ends early.
            for (long left = size; left > 0; left -= buffer.length) {
                int length = (int) Math.min(left, buffer.length);
                whole = whole && fill(in, length);
                digest.update(buffer, 0, length);
                out.write(buffer, 0, length);
            }
            if (!whole) {
                throw new FileSystemException(file.toString(), null, "it could not be read to its end");
            }
            return HexFormat.of().formatHex(digest.digest());
        }
    }

    private boolean fill(InputStream in, int length) {
        try {
            return in.readNBytes(buffer, 0, length) == length;
        } catch (IOException e) {
            return false;
        }
    }

    /** Ends the pack and gives its name; null if nothing was put. */
    @Nullable
    String commit() throws IOException {
        if (writer == null || incoming == null) {
            return null;
        }
        Git.finish(writer, RawPaths.bytes("done\n")).checked();
        writer = null;
        String pack = store.takePack(incoming);
        PrivateFiles.deleteTree(incoming);
        incoming = null;
        if (reader != null) {
            // It may have met the same pack damaged.
            reader.close();
            reader = null;
        }
        return pack;
    }

    /** Fails unless the store holds all of these. */
    void require(Collection<String> ids) throws IOException {
        String input = String.join("\n", ids) + "\n";
        if (!ids.isEmpty()
                && store.git().feed(input, "cat-file", "--batch-check").contains("missing")) {
            throw damaged();
        }
    }

    void get(String id, OutputStream out) throws IOException {
        if (reader == null) {
            reader = store.git().start("cat-file", "--batch=%(objectsize)");
        }
        long size = request(reader, id);
        if (size < 0) {
            throw damaged();
        }
        InputStream in = reader.output();
        MessageDigest digest = newDigest(size);
        for (long left = size; left > 0; left -= buffer.length) {
            int length = in.readNBytes(buffer, 0, (int) Math.min(left, buffer.length));
            digest.update(buffer, 0, length);
            out.write(buffer, 0, length);
        }
        if (in.read() != '\n' || !HexFormat.of().formatHex(digest.digest()).equals(id)) {
            throw damaged();
        }
    }

    /** Asks a {@code cat-file --batch=%(objectsize)} for a blob, and gives the size of the content that follows; -1 if it has none. */
    static long request(Subprocess reader, String id) throws IOException {
        reader.input().write(RawPaths.bytes(id + "\n"));
        reader.input().flush();
        long size = 0;
        for (int digit = reader.output().read();
                digit != '\n';
                digit = reader.output().read()) {
            if (digit < '0' || digit > '9') {
                return -1;
            }
            size = size * 10 + digit - '0';
        }
        return size;
    }

    private IOException damaged() {
        return new IOException("the snapshots in " + store.folder() + " are damaged");
    }

    @Override
    public void close() {
        if (writer != null) {
            writer.close();
        }
        if (incoming != null) {
            try {
                // A pack that filled the disk must not stay.
                PrivateFiles.deleteTree(incoming);
            } catch (IOException e) {
                // The store is tidied when its session next opens.
            }
        }
        if (reader != null) {
            reader.close();
        }
    }
}
