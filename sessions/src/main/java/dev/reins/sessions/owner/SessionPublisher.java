package dev.reins.sessions.owner;

import dev.reins.client.system.PrivateFiles;
import dev.reins.client.system.Threads;
import dev.reins.sessions.host.LocalSession;
import dev.reins.sessions.host.SessionHost;
import dev.reins.store.live.LiveEntry;
import dev.reins.store.live.OwnerRegistration;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.function.ToIntFunction;

/**
 * Keeps an owner's list of its sessions up to date. Its own thread does that a moment after any change, and sleeps otherwise. Any
 * thread may have it done now. Its monitor guards the listings.
 */
final class SessionPublisher {
    /** The least time between two rounds of its own. */
    private static final Duration PAUSE = Duration.ofMillis(100);

    private final SessionHost host;
    private final OwnerRegistration registration;
    private final ToIntFunction<LocalSession> windows;
    private final UnattendedSessions unattended;
    private final Map<LocalSession, SessionListing> listings = new HashMap<>();
    private final Semaphore changed = new Semaphore(1);
    private final CountDownLatch closed = new CountDownLatch(1);
    private boolean warned;

    SessionPublisher(SessionHost host, OwnerRegistration registration, ToIntFunction<LocalSession> windows) {
        this.host = host;
        this.registration = registration;
        this.windows = windows;
        this.unattended = new UnattendedSessions(host.workbench());
    }

    /** {@code afterRound} runs on its thread. */
    void start(Runnable afterRound) {
        Threads.daemon("reins-publish", () -> {
            do {
                changed.acquireUninterruptibly();
                changed.drainPermits();
                publish();
                afterRound.run();
            } while (!Threads.await(closed, PAUSE));
        });
    }

    /** It never blocks. */
    void changed() {
        if (changed.availablePermits() == 0) {
            changed.release();
        }
    }

    synchronized void name(LocalSession session, String name) {
        listingOf(session).rename(name);
        publish();
    }

    private SessionListing listingOf(LocalSession session) {
        return listings.computeIfAbsent(session, _ -> new SessionListing(session, host.workbench(), this::changed));
    }

    synchronized void publish() {
        if (closed.getCount() == 0) {
            return;
        }
        List<LocalSession> sessions = host.sessionsHeld();
        listings.keySet().retainAll(sessions);
        List<LiveEntry> entries = new ArrayList<>();
        for (LocalSession session : sessions) {
            LiveEntry entry =
                    listingOf(session).entry(session.status(), windows.applyAsInt(session), registration.owner());
            if (!session.isClosed()) {
                unattended.check(session, entry);
            }
            entries.add(entry);
        }
        try {
            registration.publish(entries);
        } catch (IOException e) {
            if (!warned && registration.owner().detached()) {
                host.workbench().warn("`reins ps` may be out of date: " + PrivateFiles.cause(e) + ".");
            }
            warned = true;
        }
    }

    /** Waits for a round that is under way, which may be writing to the history. */
    synchronized void close() {
        closed.countDown();
        changed.release();
    }
}
