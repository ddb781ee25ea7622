package dev.reins.sessions.owner;

import dev.reins.client.system.Threads;
import dev.reins.sessions.host.Face;
import dev.reins.sessions.host.LocalSession;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.wire.OpenRequest;
import dev.reins.sessions.wire.ValueCodec;
import dev.reins.sessions.wire.WindowChannel;
import dev.reins.store.live.Owner;
import dev.reins.store.live.OwnerRegistration;
import dev.reins.store.live.OwnerRequest;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes the sessions of a {@link SessionHost} known to the user's other processes, and lets their windows attach. Every owner has
 * one. Any thread may use it.
 */
public final class SessionServer implements AutoCloseable {
    /** What differs in a host, which opens sessions for its windows and ends after the last. */
    interface Hosting {
        /** Null if the host is ending. */
        @Nullable
        LocalSession open(OpenRequest request);

        /** Something has changed in a session or its windows. */
        void changed();

        /** Whether it has lost its last session. From then on it opens none. */
        boolean isEnding();
    }

    private final SessionHost host;
    private final @Nullable Hosting hosting;
    private final OwnerRegistration registration;
    private final SessionPublisher publisher;
    private final List<AttachedWindow> windows = new CopyOnWriteArrayList<>();
    /** As {@link #windows}, with those that have left and are still waiting for the end of that. */
    private final Set<AttachedWindow> connected = ConcurrentHashMap.newKeySet();

    /** The window that last began a sign-in in each session. */
    final Map<LocalSession, AttachedWindow> signIns = new ConcurrentHashMap<>();

    private final Runnable stopListening;

    SessionServer(SessionHost host, BooleanSupplier hasOwnWindow, @Nullable Hosting hosting) throws IOException {
        this.host = host;
        this.hosting = hosting;
        registration = new OwnerRegistration(host.workbench().folders(), WindowChannel.PROTOCOL, hosting != null);
        publisher = new SessionPublisher(
                host, registration, session -> watchersOf(session) + (hasOwnWindow.getAsBoolean() ? 1 : 0));
        stopListening = host.onChange(publisher::changed);
    }

    /**
     * Serves a host that stays the caller's to close, before this. Where its folder cannot be written this gives null, and
     * the sessions go on unlisted.
     *
     * @param hasOwnWindow whether somebody sees the sessions in this process. Call {@link #windowsChanged} when that changes
     */
    public static @Nullable SessionServer start(SessionHost host, BooleanSupplier hasOwnWindow) {
        try {
            SessionServer server = new SessionServer(host, hasOwnWindow, null);
            server.begin();
            return server;
        } catch (IOException e) {
            return null;
        }
    }

    void begin() {
        publisher.publish();
        publisher.start(hosting == null ? () -> {} : hosting::changed);
        Threads.daemon("reins-accept", () -> {
            try {
                while (true) {
                    WindowChannel channel = new WindowChannel(registration.accept());
                    Threads.daemon("reins-window", () -> serve(channel));
                }
            } catch (IOException closed) {
                // The owner is ending.
            }
        });
    }

    Owner owner() {
        return registration.owner();
    }

    public boolean hasWindows() {
        return !windows.isEmpty();
    }

    public void windowsChanged() {
        publisher.changed();
    }

    int windowsOf(LocalSession session) {
        return (int) windows.stream()
                .filter(window -> window.session.equals(session))
                .count();
    }

    /** A window that has stalled keeps its session open, but shows nobody anything. */
    private int watchersOf(LocalSession session) {
        return (int) windows.stream()
                .filter(window -> window.session.equals(session) && !window.feed.isStalled())
                .count();
    }

    void publish() {
        publisher.publish();
    }

    void name(LocalSession session, String name) {
        publisher.name(session, name);
    }

    /** Gives a warning to the latest window that listens, and tells whether there is one. */
    boolean warnWindow(String text) {
        return windows.reversed().stream().anyMatch(window -> window.feed.warn(text));
    }

    private void serve(WindowChannel channel) {
        try {
            String request = channel.in.readUTF();
            String key = channel.in.readUTF();
            LocalSession session = host.sessionsHeld().stream()
                    .filter(each -> each.key().equals(key))
                    .findFirst()
                    .orElse(null);
            if (request.equals(OwnerRequest.OPEN.name()) && hosting != null) {
                session = open(hosting, channel);
            } else if (session != null && request.equals(OwnerRequest.STOP.name())) {
                stop(session);
            } else if (session != null && request.equals(OwnerRequest.RELEASE.name()) && hosting != null) {
                closeIfUnwatched(session, session.status().isIdle());
            }
            if (session != null && request.matches("OPEN|ATTACH")) {
                attach(session, channel);
            } else {
                hangUp(channel);
            }
        } catch (IOException gone) {
            channel.close();
        }
    }

    private static @Nullable LocalSession open(Hosting hosting, WindowChannel channel) throws IOException {
        OpenRequest request = ValueCodec.read(channel.in, OpenRequest.class);
        try {
            return hosting.open(request);
        } catch (RuntimeException e) {
            channel.writeFailure(0, e);
            channel.out.flush();
            return null;
        }
    }

    private void attach(LocalSession session, WindowChannel channel) {
        AttachedWindow window =
                new AttachedWindow(this, channel, session, host.workbench().masker());
        synchronized (this) {
            if (session.isClosed()) {
                channel.close();
            }
            windows.add(window);
            connected.add(window);
        }
        var _ = session.ended().thenRun(window::end);
        publisher.changed();
        try {
            window.serve();
        } finally {
            windows.remove(window);
            connected.remove(window);
            publisher.changed();
        }
    }

    /** A headless session is closed by its command, and a room's when its peers have left. */
    private void stop(LocalSession session) {
        session.work().interrupt();
        Face face = session.status().face();
        if (face.hasPerson()) {
            SessionHost.await(session.close());
        } else if (face == Face.HEADLESS) {
            session.ended().join();
        }
        publish();
    }

    /** A window has left, and may wish the session closed. */
    void detach(AttachedWindow window, boolean close) {
        windows.remove(window);
        closeIfUnwatched(window.session, close && hosting != null);
    }

    /** Waits until the session is saved. No window can attach between the test and the closing. */
    void closeIfUnwatched(LocalSession session, boolean wanted) {
        CompletableFuture<Void> closed;
        synchronized (this) {
            closed = session.isClosed() || (wanted && windowsOf(session) == 0)
                    ? session.close()
                    : CompletableFuture.allOf();
        }
        SessionHost.await(closed);
        publish();
    }

    /** A host that is ending hangs up by exiting, so that whoever waits for that finds no process left. */
    void hangUp(WindowChannel channel) {
        if (hosting == null || !hosting.isEnding()) {
            channel.close();
        }
    }

    /** Waits briefly until the windows have had the last of their sessions. */
    @Override
    public void close() {
        stopListening.run();
        publisher.close();
        registration.close();
        List<AttachedWindow> last = List.copyOf(connected);
        last.forEach(AttachedWindow::end);
        Threads.awaitAll(last.stream().map(window -> window.fed).toList(), Duration.ofSeconds(1));
        last.forEach(AttachedWindow::stopReading);
    }
}
