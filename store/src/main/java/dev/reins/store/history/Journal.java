package dev.reins.store.history;

import dev.reins.client.Recorder;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.client.system.PrivateFiles;
import dev.reins.store.home.Surroundings;
import dev.reins.store.journal.JournalReader;
import dev.reins.store.journal.JournalWriter;
import dev.reins.store.masking.LiveMasker;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * The right to write one session. Nothing is made on disk until {@link #start}, and from then on the writer's thread owns the
 * files, the summary and the lock.
 */
public final class Journal implements AutoCloseable {
    /** The start of another journal. */
    record Source(Path file, long end) {}

    private final SessionFolder folder;
    private final Header header;
    private final @Nullable Source copied;
    private final Surroundings surroundings;
    private volatile @Nullable Closeable lock;
    private volatile @Nullable JournalWriter writer;
    private volatile boolean saved;

    Journal(
            SessionFolder folder,
            Header header,
            @Nullable Source copied,
            @Nullable Closeable lock,
            Surroundings surroundings) {
        this.folder = folder;
        this.header = header;
        this.copied = copied;
        this.lock = lock;
        this.saved = lock != null;
        this.surroundings = surroundings;
    }

    /** The session that this one is a copy of, if it is one. */
    public Header.@Nullable Origin origin() {
        return header.origin();
    }

    /** Our id for the session. */
    public String id() {
        return folder.id();
    }

    /** Whether any of the session is on disk. */
    public boolean isSaved() {
        return saved;
    }

    /** Starts writing the session that the agent knows by this id. It returns at once. */
    public Recorder.Sink start(String agentSessionId) {
        Json fields = header.withAgentSession(agentSessionId).toJson().with("session", id());
        JournalWriter started = JournalWriter.start(new Target(fields), surroundings.masker());
        writer = started;
        return started;
    }

    /** Waits until a reader would see the session as it is now. */
    public void flush() {
        JournalWriter started = writer;
        if (started != null) {
            started.flush();
        }
    }

    /** See {@link JournalWriter#handOver}. */
    public void handOver(LiveMasker masker) {
        JournalWriter started = writer;
        if (started != null) {
            started.handOver(masker);
        }
    }

    /** The prompts that were waiting when the session was last open. */
    public SavedQueue queue() {
        return new SavedQueue(folder.path().resolve("queue.json"), surroundings);
    }

    /** Waits until all is written, and gives up the lock. */
    @Override
    public void close() {
        JournalWriter started = writer;
        if (started != null) {
            started.finish();
        }
        unlock();
    }

    private void unlock() {
        Closeable held = lock;
        try {
            if (held != null) {
                held.close();
            }
        } catch (IOException ignored) {
            // The system frees the lock with the process.
        }
    }

    private final class Target implements JournalWriter.Target {
        private final Json fields;
        private Summary summary = new Summary(Json.ABSENT);

        Target(Json fields) {
            this.fields = fields;
        }

        @Override
        public OutputStream open() throws IOException {
            Path file = folder.journal().toPath();
            if (lock == null) {
                PrivateFiles.createFolders(folder.path());
                lock = folder.lock();
            } else {
                summary = folder.summary();
                summary = summary.bytes() <= Files.size(file) ? summary : new Summary(Json.ABSENT);
                JournalReader.read(file, summary.bytes(), Long.MAX_VALUE, summary);
            }
            return Channels.newOutputStream(PrivateFiles.open(file, StandardOpenOption.APPEND));
        }

        @Override
        public void begin(JournalWriter.Pen pen) throws IOException {
            if (saved && !endsALine()) {
                pen.endLine();
            }
            summary.header(pen.header(surroundings.clock().instant(), fields));
            saved = true;
            if (copied != null) {
                JournalReader.read(copied.file(), 0, copied.end(), pen::record);
            }
        }

        /** A full disk can leave a folder with no session in it. */
        private void tidy() {
            try {
                if (!saved && Files.isDirectory(folder.path())) {
                    folder.delete();
                }
            } catch (IOException ignored) {
                // It is no session, so no listing shows it.
            }
        }

        private boolean endsALine() throws IOException {
            try (RandomAccessFile file = new RandomAccessFile(folder.journal(), "r")) {
                file.seek(Math.max(0, file.length() - 1));
                return file.read() == '\n';
            }
        }

        @Override
        public void written(Traffic traffic) {
            summary.record(traffic);
        }

        @Override
        public void ended(@Nullable IOException failure) {
            if (failure == null) {
                summary.covers(folder.journal().length());
                folder.keep(summary);
                unlock();
            } else {
                tidy();
                surroundings
                        .warnings()
                        .accept("The session goes on unsaved, because " + folder.path() + " cannot be written: "
                                + PrivateFiles.cause(failure)
                                + ". Make room there, or set REINS_HOME to another folder.");
            }
        }
    }
}
