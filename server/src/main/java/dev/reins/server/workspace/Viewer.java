package dev.reins.server.workspace;

import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.present.wording.FailureText;
import dev.reins.server.access.Access;
import dev.reins.server.calls.CallContext;
import dev.reins.server.view.PageJson;
import dev.reins.server.view.PageView;
import dev.reins.server.view.SessionView;
import dev.reins.server.view.ViewPatches;
import dev.reins.server.view.WatchedSession;
import dev.reins.sessions.host.SavedSessionIndex.IndexEntry;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SettingsWatch.SettingsMistake;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one window's view up to date. It sends the whole view once and then patches, so a window that connects again
 * has nothing to catch up on. The next patch waits until the window has drawn the last, so a slow one gets fewer.
 * Its own thread draws, and any other may wake it.
 */
final class Viewer {

    private static final long SHORTEST_PAUSE = TimeUnit.MILLISECONDS.toNanos(40);

    /** A view that is costly is drawn less often, so that it takes a fifth of the time at most. */
    private static final int PAUSE_PER_COST = 4;

    private static final long LONGEST_PAUSE = TimeUnit.SECONDS.toNanos(1);
    private static final long HEARTBEAT = TimeUnit.SECONDS.toNanos(10);
    private static final int TIMEOUT_SECONDS = 90;
    private static final int MAX_LISTED = 5000;

    private final CallContext context;
    private final Access access;
    private final Runnable refreshSaved;
    private final Semaphore changed = new Semaphore(0);
    private final Semaphore asked = new Semaphore(0);
    private final Semaphore drawn = new Semaphore(0);

    private volatile ViewRequest watch = new ViewRequest("", null, List.of(), 0, false, false);

    private volatile boolean left;
    private @Nullable SessionView session;
    private String lookedAt = "";

    /** {@code refreshSaved} has the saved sessions that are followed read now. */
    Viewer(CallContext context, Access access, Runnable refreshSaved) {
        this.context = context;
        this.access = access;
        this.refreshSaved = refreshSaved;
    }

    void receive(Json message) {
        if (message.get("watch").isObject()) {
            watch = PageJson.read(ViewRequest.class, message.get("watch"));
            signal(asked);
            wake();
        } else {
            signal(drawn);
        }
    }

    void wake() {
        signal(changed);
    }

    void leave() {
        left = true;
        List.of(changed, asked, drawn).forEach(Viewer::signal);
    }

    private static void signal(Semaphore flag) {
        if (flag.availablePermits() == 0) {
            flag.release();
        }
    }

    /** Whether a person is looking at the session here. */
    boolean shows(SessionController live) {
        ViewRequest now = watch;
        return now.visible() && live.equals(context.host().find(sessionId(now)));
    }

    private String sessionId(ViewRequest asking) {
        return access instanceof Access.GuestAccess(String only) ? only : asking.session();
    }

    /** Sends until the window leaves, or stops answering. */
    void run(Consumer<Json> send) throws InterruptedException {
        look();
        PageView sent = null;
        long sentAt = System.nanoTime();
        long spentBefore = 0;
        boolean open = asked.tryAcquire(TIMEOUT_SECONDS, TimeUnit.SECONDS);
        while (open && !left) {
            changed.drainPermits();
            asked.drainPermits();
            long start = System.nanoTime();
            PageView view = view(watch);
            Json patch = ViewPatches.between(sent, view);
            long spent = System.nanoTime() - start;
            // One slow view, as when a class is loaded, says little about the next.
            long cost = Math.min(spent, spentBefore);
            spentBefore = spent;
            if (!patch.isAbsent() || start - sentAt > HEARTBEAT) {
                send.accept(patch.isAbsent() ? Json.array("o", Map.of()) : patch);
                open = drawn.tryAcquire(TIMEOUT_SECONDS, TimeUnit.SECONDS);
                sentAt = start;
            }
            sent = view;
            if (view.session() instanceof WatchedSession.ShownSession shown
                    && shown.conversation().window().loading()) {
                refreshSaved.run();
            }
            if (!asked.tryAcquire(
                    Math.clamp(PAUSE_PER_COST * cost, SHORTEST_PAUSE, LONGEST_PAUSE), TimeUnit.NANOSECONDS)) {
                var _ = changed.tryAcquire(LONGEST_PAUSE, TimeUnit.NANOSECONDS);
            }
        }
    }

    private void look() {
        try {
            context.live().refresh();
            context.index().refresh();
        } catch (AcpException ignored) {
            // The hub's log tells of it, and live sessions can be shown all the same.
        }
    }

    private PageView view(ViewRequest asking) {
        String id = sessionId(asking);
        WatchedSession watched = id.isEmpty() ? null : session(id, asking);
        markRead(
                asking.visible() && watched instanceof WatchedSession.ShownSession shown
                        ? shown.listed().status().id()
                        : "");
        if (!access.isOwner()) {
            return new PageView(id, null, watched, null);
        }
        int listed = Math.clamp(asking.listed(), 0, MAX_LISTED);
        return new PageView(null, mistake(), watched, context.sidebar().list(asking.archived(), listed));
    }

    private @Nullable SettingsMistake mistake() {
        SettingsMistake mistake = context.host().settings().mistake();
        return mistake == null ? null : new SettingsMistake(context.masker().text(mistake.text()), mistake.blocking());
    }

    private WatchedSession session(String id, ViewRequest asking) {
        if (session == null || !session.id().equals(id)) {
            session = new SessionView(id, context.sidebar(), access.isOwner());
        }

        try {
            return session.draw(asking.from(), Set.copyOf(asking.opened()));
        } catch (RuntimeException e) {
            // One session that cannot be drawn must not cost the window the others.
            session = null;
            return new WatchedSession.MissingSession(id, id, context.masker().text(FailureText.of(e)));
        }
    }

    /** Only on coming to a session, so that it can be marked unread while it is shown. */
    private void markRead(String id) {
        boolean arrived = access.isOwner() && !id.equals(lookedAt);
        IndexEntry item = arrived ? context.index().item(id) : null;
        lookedAt = id;
        if (item != null && item.session().unread()) {
            try {
                context.history().markUnread(item.session(), false);
                context.index().reread(id);
            } catch (AcpException ignored) {
                // It stays unread.
            }
        }
    }
}
