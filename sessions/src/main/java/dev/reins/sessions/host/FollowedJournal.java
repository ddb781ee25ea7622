package dev.reins.sessions.host;

import dev.reins.client.Playback;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.SessionState;
import dev.reins.store.input.UsageException;
import dev.reins.store.journal.JournalReader;
import dev.reins.store.journal.RecordingFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A saved session, read from its journal while any process may be adding to it. Any thread may use it. */
public final class FollowedJournal {
    /** A longer journal is shown by this much of its end, until all of it has been read. */
    private static final int PREVIEW_BYTES = 128 << 10;

    /**
     * The session as far as it has been read.
     *
     * @param whole false while the entries are only the latest
     * @param failure why the reading has stopped
     */
    public record JournalView(
            SessionState state, boolean whole, @Nullable String failure) {}

    private final RecordingFile recording;
    private final Playback playback = new Playback();
    private final ReentrantLock reader = new ReentrantLock();
    private volatile JournalView reading;
    private boolean grown;

    /** It takes no longer for a long journal than for a short one. */
    FollowedJournal(Path journal) {
        recording = new RecordingFile(journal);
        reading = new JournalView(playback.state(), false, null);
        if (journal.toFile().length() <= 2 * PREVIEW_BYTES) {
            catchUp();
        } else {
            preview(journal);
        }
    }

    /** Another object after each change. */
    public JournalView reading() {
        return reading;
    }

    private void preview(Path journal) {
        Playback end = new Playback();
        try {
            long size = Files.size(journal);
            JournalReader.read(journal, size - PREVIEW_BYTES, size, end::add);
            reading = new JournalView(end.state(), false, null);
        } catch (IOException | AcpException e) {
            // The whole reading meets the same, and tells of it.
        }
    }

    /** Reads what is new, unless another thread is at it. Tells whether anything changed. */
    boolean catchUp() {
        if (!reader.tryLock()) {
            return false;
        }
        try {
            String failure = readOn();
            boolean changed = grown || !reading.whole() || !Objects.equals(failure, reading.failure());
            if (changed) {
                reading = new JournalView(playback.state(), true, failure);
            }
            grown = false;
            return changed;
        } finally {
            reader.unlock();
        }
    }

    private @Nullable String readOn() {
        try {
            recording.read(traffic -> {
                grown = true;
                playback.add(traffic);
            });
            return null;
        } catch (UsageException | AcpException e) {
            return e.getMessage();
        }
    }
}
