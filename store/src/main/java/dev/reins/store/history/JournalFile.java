package dev.reins.store.history;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.failure.AcpException;
import dev.reins.client.system.LockFile;
import dev.reins.client.system.PrivateFiles;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The journal file of an open session, with the session's lock. Writing to it never fails: what the disk does not take waits in
 * memory, and the next {@link #save} goes on from the very byte. A file that is removed is written again from its descriptor.
 * One thread uses it at a time.
 */
class JournalFile extends OutputStream {
    private static final int BLOCK_BYTES = 64 << 10;

    private final SessionFolder folder;
    private final MetadataCopy metadata;
    private final Path path;
    private final boolean resumed;
    private final Consumer<String> warnings;
    private final Deque<ByteBuffer> unwritten = new ArrayDeque<>();
    private long unwrittenBytes;
    private @Nullable LockFile lock;
    private @Nullable FileChannel channel;

    /** The identities of the two files that are open, to tell them from others of the same name. */
    private @Nullable Object lockKey;

    private @Nullable Object channelKey;

    /** An offset after a whole line. Only a failed write and the close look for the last one, which may take a long search. */
    private long whole;

    private boolean failing;
    private boolean syncDue;
    private volatile boolean saved;

    /** Takes over the lock of a saved session, or with null is for a new one. */
    JournalFile(SessionFolder folder, @Nullable LockFile lock, Consumer<String> warnings) {
        this.folder = folder;
        this.metadata = new MetadataCopy(folder.metadata());
        this.path = folder.journal().toPath();
        this.lock = lock;
        this.lockKey = lock == null ? null : keyOf(folder.lockFile());
        this.resumed = lock != null;
        this.saved = resumed;
        this.warnings = warnings;
    }

    /** Whether any of the session is on disk. Any thread may ask. */
    boolean isSaved() {
        return saved;
    }

    boolean isFailing() {
        return failing;
    }

    long unwrittenBytes() {
        return unwrittenBytes;
    }

    @Override
    public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        unwritten.add(ByteBuffer.wrap(Arrays.copyOfRange(bytes, offset, offset + length)));
        unwrittenBytes += length;
        if (!failing) {
            save();
        }
    }

    /** Has the next {@link #save} that succeeds force the file to the disk. */
    void syncSoon() {
        syncDue = true;
    }

    /** Tries to write all that waits. The user hears when that first fails, and when it works again. */
    void save() {
        try {
            FileChannel open = channel != null ? channel : open();
            try {
                append(open);
            } finally {
                whole = unwritten.isEmpty() ? whole : endOfLastLine(open);
                restoreIfRemoved(open);
            }
            if (syncDue) {
                syncDue = false;
                requireNonNull(channel).force(true);
            }
            if (failing) {
                failing = false;
                warnings.accept("Saving works again, and has caught up with what was waiting.");
            }
        } catch (IOException | AcpException e) {
            if (!failing) {
                failing = true;
                warnings.accept("The session goes on unsaved, because " + folder.path() + " cannot be written: "
                        + (e instanceof IOException cause ? PrivateFiles.cause(cause) : "another Reins has it open")
                        + ". Make room there before you close the session, and saving catches up."
                        + " Or set REINS_HOME to another folder.");
            }
        }
    }

    private FileChannel open() throws IOException {
        if (resumed && keyOf(path) == null) {
            throw new IOException("its journal was removed");
        }
        holdLock();
        FileChannel opened = PrivateFiles.open(path, StandardOpenOption.READ);
        try {
            whole = opened.size();
            opened.position(whole);
            ByteBuffer last = ByteBuffer.allocate(1);
            if (whole > 0 && opened.read(last, whole - 1) == 1 && last.get(0) != '\n') {
                // Parts a line that a crash tore from the next.
                unwritten.addFirst(ByteBuffer.wrap(new byte[] {'\n'}));
                unwrittenBytes++;
            }
        } catch (IOException e) {
            // A channel that is not at the end would write over the session.
            release(opened);
            throw e;
        }
        channel = opened;
        channelKey = keyOf(path);
        return opened;
    }

    private void holdLock() throws IOException {
        if (lockKey == null || !lockKey.equals(keyOf(folder.lockFile()))) {
            lockKey = null;
            release(lock);
            PrivateFiles.createFolders(folder.path());
            lock = folder.lock();
            lockKey = keyOf(folder.lockFile());
        }
    }

    private void append(FileChannel open) throws IOException {
        for (ByteBuffer next = unwritten.peek(); next != null; next = unwritten.peek()) {
            int written = writeSome(open, next);
            unwrittenBytes -= written;
            whole = written > 0 && next.get(next.position() - 1) == '\n' ? open.position() : whole;
            if (!next.hasRemaining()) {
                unwritten.remove();
            }
        }
    }

    /** A test overrides this to fill the disk. */
    int writeSome(FileChannel open, ByteBuffer bytes) throws IOException {
        return open.write(bytes);
    }

    private void restoreIfRemoved(FileChannel old) throws IOException {
        boolean inPlace = channelKey != null && channelKey.equals(keyOf(path));
        saved = inPlace && whole > 0;
        holdLock();
        metadata.update();
        if (inPlace) {
            return;
        } else if (!isMissingOrStartOf(old)) {
            throw new IOException("another journal has taken the place of its own");
        }
        metadata.restore();
        PrivateFiles.replace(path, path.resolveSibling("journal.draft"), draft -> {
            try (FileChannel copy = PrivateFiles.open(draft, StandardOpenOption.CREATE_NEW)) {
                while (copy.position() < old.size()) {
                    old.transferTo(copy.position(), old.size(), copy);
                }
                copy.force(true);
            }
        });
        channel = PrivateFiles.open(path, StandardOpenOption.READ).position(old.size());
        channelKey = keyOf(path);
        saved = whole > 0;
        release(old);
        warnings.accept(path + " was removed while its session was open, so the conversation has been saved again."
                + " Snapshots that were removed with it are lost.");
    }

    /** Whether the file that has the journal's name can be replaced without the loss of a record. */
    private boolean isMissingOrStartOf(FileChannel own) throws IOException {
        try (InputStream other = Files.newInputStream(path)) {
            for (long at = 0; ; at += BLOCK_BYTES) {
                ByteBuffer theirs = ByteBuffer.wrap(other.readNBytes(BLOCK_BYTES));
                ByteBuffer ours = ByteBuffer.allocate(theirs.limit());
                own.read(ours, at);
                if (!ours.flip().equals(theirs) || theirs.limit() < BLOCK_BYTES) {
                    return ours.equals(theirs);
                }
            }
        } catch (NoSuchFileException missing) {
            return true;
        }
    }

    /** Null if there is no such file. */
    private static @Nullable Object keyOf(Path file) {
        try {
            return requireNonNullElse(
                    Files.readAttributes(file, BasicFileAttributes.class).fileKey(), file);
        } catch (IOException missing) {
            return null;
        }
    }

    /** Gives up what waits, the file and the lock. It leaves no torn line, and no folder without a session in it. */
    @Override
    public void close() {
        try {
            if (channel != null && channel.position() > whole) {
                channel.truncate(endOfLastLine(channel));
            }
            if (lockKey != null && !resumed && folder.journal().length() == 0) {
                folder.delete();
            }
        } catch (IOException ignored) {
            // Readers pass over both.
        }
        unwritten.clear();
        saved = saved && folder.exists();
        release(channel);
        release(lock);
    }

    private long endOfLastLine(FileChannel open) throws IOException {
        for (long end = open.position(); end > whole; end -= BLOCK_BYTES) {
            long start = Math.max(whole, end - BLOCK_BYTES);
            ByteBuffer block = ByteBuffer.allocate((int) (end - start));
            open.read(block, start);
            int last = new String(block.array(), ISO_8859_1).lastIndexOf('\n');
            if (last >= 0) {
                return start + last + 1;
            }
        }
        return whole;
    }

    private static void release(@Nullable Closeable held) {
        try {
            if (held != null) {
                held.close();
            }
        } catch (IOException ignored) {
            // The descriptor is free all the same.
        }
    }
}
