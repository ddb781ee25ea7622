package dev.reins.sessions.host;

import dev.reins.client.Recorder;
import dev.reins.client.model.SessionSetup;
import dev.reins.store.history.Journal;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Leads each session's records to the journal that was made ready for it. Any thread may use it. */
final class JournalRouter implements Recorder {
    /** By identity: a new session has no id beforehand, and two may be opening with equal set-ups. */
    private final IdentityHashMap<SessionSetup, Journal> expected = new IdentityHashMap<>();

    synchronized void expect(SessionSetup setup, Journal journal) {
        expected.put(setup, journal);
    }

    /** The session has not opened. */
    synchronized void forget(Journal journal) {
        expected.values().removeIf(journal::equals);
    }

    @Override
    public synchronized @Nullable Sink session(String sessionId, SessionSetup setup) {
        Journal journal = expected.remove(setup);
        return journal == null ? null : journal.start(sessionId);
    }
}
