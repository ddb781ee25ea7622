package dev.reins.store.history;

import dev.reins.client.Recorder;
import dev.reins.client.json.Json;
import dev.reins.client.model.UsageTotal;
import dev.reins.client.system.LockFile;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.journal.JournalWriter;
import dev.reins.store.masking.LiveMasker;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The journal of an open session. It saves the records and holds the session's lock. Nothing is made on disk until {@link #start}, and from then on the writer's thread
 * owns the files and the lock. Any thread may use it.
 */
public final class Journal implements AutoCloseable {
    /**
     * The records that a journal starts with, after its header.
     *
     * @param copied another journal, of which so many bytes are copied
     * @param lastTurn the highest number that the snapshots have given a turn; 0 if none
     */
    record JournalStart(@Nullable Path copied, long copiedBytes, int lastTurn) {}

    private final SessionFolder folder;
    private final JournalHeader header;
    private final JournalStart start;
    private final JournalFile file;
    private final ProcessEnvironment environment;

    /** It is set once, and never null again. */
    private volatile @Nullable JournalWriter writer;

    private volatile @Nullable JournalAppender appender;

    private boolean closed;

    Journal(
            SessionFolder folder,
            JournalHeader header,
            JournalStart start,
            @Nullable LockFile lock,
            ProcessEnvironment environment) {
        this.folder = folder;
        this.header = header;
        this.start = start;
        this.file = new JournalFile(folder, lock, environment.warnings());
        this.environment = environment;
    }

    /** The session that this one is a copy of, if it is one. */
    public JournalHeader.@Nullable Origin origin() {
        return header.origin();
    }

    /** Our id for the session. */
    public String id() {
        return folder.id();
    }

    /** Whether any of the session is on disk. That changes when its folder is removed or can first be written. */
    public boolean isSaved() {
        return file.isSaved();
    }

    /** Starts writing the session that the agent knows by this id. It returns at once. */
    public synchronized Recorder.Sink start(String agentSessionId) {
        if (closed) {
            return _ -> {};
        }
        Json fields = header.withAgentSession(agentSessionId).toJson().with("session", id());
        appender = new JournalAppender(folder, file, fields, start, environment);
        writer = JournalWriter.start(appender, environment.masker());
        return writer;
    }

    /** Waits until a reader would see the session as it is now. */
    public void flush() {
        if (writer != null) {
            writer.flush();
        }
    }

    /** What the session has spent in all. It waits as {@link #flush} does. */
    public UsageTotal usage() {
        flush();
        return appender == null ? UsageTotal.NONE : appender.usage();
    }

    /** See {@link JournalWriter#handOver}. */
    public void handOver(LiveMasker masker) {
        if (writer != null) {
            writer.handOver(masker);
        }
    }

    /** The prompts that were waiting when the session was last open. */
    public SavedQueue queue() {
        return new SavedQueue(folder, environment);
    }

    /** Waits until all is written that can be, and gives up the file and the lock. */
    @Override
    public synchronized void close() {
        closed = true;
        if (writer != null) {
            writer.finish();
        } else {
            file.close();
        }
    }
}
