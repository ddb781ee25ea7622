package dev.reins.sessions.plan;

import dev.reins.client.Recorder;
import dev.reins.client.model.SessionSetup;
import dev.reins.store.history.Journal;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Leads each session's records to the journal that was made ready for it. Any thread may use it. */
final class Journals implements Recorder, AutoCloseable {
    /** By identity: a new session has no id beforehand, and two may be opening with equal set-ups. */
    private final IdentityHashMap<SessionSetup, Journal> expected = new IdentityHashMap<>();

    private final List<Journal> all = new CopyOnWriteArrayList<>();

    /** Without {@code writing}, the journal only keeps its session locked. */
    synchronized void expect(SessionSetup setup, Journal journal, boolean writing) {
        if (writing) {
            expected.put(setup, journal);
        }
        all.add(journal);
    }

    @Override
    public synchronized @Nullable Sink session(String sessionId, SessionSetup setup) {
        Journal journal = expected.remove(setup);
        return journal == null ? null : journal.start(sessionId);
    }

    @Override
    public void close() {
        all.forEach(Journal::close);
    }
}
