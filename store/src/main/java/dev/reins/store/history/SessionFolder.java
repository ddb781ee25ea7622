package dev.reins.store.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.system.LockFile;
import dev.reins.client.system.PrivateFiles;
import dev.reins.store.journal.JournalReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The folder of one saved session, and the files in it. Its name is the session's id, whatever the files say.
 *
 * @param folder not a Path, which is several times slower to make and to ask about, for each of thousands of sessions
 */
record SessionFolder(String id, File folder) {
    SessionFolder(File sessions, String id) {
        this(id, new File(sessions, id));
    }

    Path path() {
        return folder.toPath();
    }

    File journal() {
        return new File(folder, "journal.jsonl");
    }

    Path snapshots() {
        return path().resolve("snapshots");
    }

    Path lockFile() {
        return path().resolve("lock");
    }

    File metadata() {
        return new File(folder, "meta.json");
    }

    /** Whether there is a journal, or a folder that keeps us from knowing. */
    boolean exists() {
        return journal().length() > 0 || (folder.isDirectory() && !folder.canExecute());
    }

    /** Changes whenever the conversation or its title does; empty if there is no journal. */
    String changeStamp() {
        long size = journal().length();
        return size == 0 ? "" : size + " " + metadata().lastModified();
    }

    /** Null if there is no journal, or not yet. It reads only the part of the journal that the summary does not cover. */
    @Nullable
    SavedSession describe() throws IOException {
        Path journal = journal().toPath();
        BasicFileAttributes attributes;
        try {
            attributes = Files.readAttributes(journal, BasicFileAttributes.class);
        } catch (FileSystemException e) {
            if (exists()) {
                throw e;
            }
            return null;
        }
        long size = attributes.size();
        if (size == 0) {
            return null;
        }
        SessionMetadata metadata = SessionMetadata.read(metadata());
        JournalSummary summary = metadata.summary();
        summary = summary.bytes() <= size ? summary : new JournalSummary(Json.ABSENT);
        if (summary.completeFrom(journal)) {
            saveSummary(summary);
        }
        if (summary.bytes() != size) {
            long covered = summary.bytes();
            summary.setBytes(JournalReader.read(journal, covered, size, summary).end());
            if (summary.bytes() != covered) {
                saveSummary(summary);
            }
        }
        long modified = attributes.lastModifiedTime().toMillis();
        return summary.describe(id, metadata, size, modified);
    }

    void saveSummary(JournalSummary summary) {
        try {
            updateMetadata("summary", summary.toJson(), false);
        } catch (IOException ignored) {
            // It is made again from the journal when it is next needed.
        }
    }

    /** Takes the session's write lock; null if the session is open, in this process or another. */
    @Nullable
    LockFile tryLock() throws IOException {
        return LockFile.tryAcquire(lockFile());
    }

    /** As {@link #tryLock}, but waits briefly, since another may hold the lock only to test it. */
    @Nullable
    LockFile awaitLock() throws IOException {
        return LockFile.tryAcquire(lockFile(), Duration.ofMillis(200));
    }

    /** As {@link #awaitLock}, but throws an {@link AcpException} if the session is open. */
    LockFile lock() throws IOException {
        LockFile lock = awaitLock();
        if (lock == null) {
            throw new AcpException(
                    "The session " + SavedSession.shortId(id) + " is open in another Reins. `reins attach`"
                            + " and `reins send` go on with it there, `reins stop` ends it, and --fork goes on in a copy.");
        }
        return lock;
    }

    /** Sets a key of the metadata, such as the title, or with null removes it. */
    void setMetadata(String key, @Nullable Object value) throws IOException {
        updateMetadata(key, value, true);
    }

    private void updateMetadata(String key, @Nullable Object value, boolean byUser) throws IOException {
        try (var _ = LockFile.acquire(path().resolve("meta.lock"))) {
            SessionMetadata old = SessionMetadata.read(metadata());
            byte[] content = (old.with(key, value) + "\n").getBytes(UTF_8);
            PrivateFiles.replace(metadata().toPath(), content, byUser || old.hasUserData());
        }
    }

    /** The record goes first, so that whatever an interruption leaves promises no undo. */
    void deleteSnapshots() throws IOException {
        Files.deleteIfExists(snapshots().resolve("steps.jsonl"));
        PrivateFiles.deleteTree(snapshots());
    }

    /** The journal goes first, so that whatever an interruption leaves is no session. */
    void delete() throws IOException {
        Files.deleteIfExists(journal().toPath());
        try {
            PrivateFiles.deleteTree(path());
        } catch (NoSuchFileException | DirectoryNotEmptyException ignored) {
            // Another Reins was describing the session just then, and what it left holds no conversation.
        }
    }
}
