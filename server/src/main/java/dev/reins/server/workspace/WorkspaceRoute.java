package dev.reins.server.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import dev.reins.client.system.Threads;
import dev.reins.present.wording.FailureText;
import dev.reins.server.access.Access;
import dev.reins.server.access.AuthenticatedRoute;
import dev.reins.server.access.HttpError;
import dev.reins.server.calls.CallContext;
import dev.reins.server.calls.CallTable;
import dev.reins.server.peer.HubLog;
import dev.reins.sessions.host.Face;
import dev.reins.sessions.host.SavedSessionIndex;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.window.ReachableSessions;
import dev.reins.store.history.History;
import dev.reins.store.history.SavedSession;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * Serves the page's API: {@code /api/view} is the socket of one {@link Viewer}, and a POST to {@code /api/NAME} is one
 * of the {@link CallTable}. Any thread may use it.
 */
public final class WorkspaceRoute extends AuthenticatedRoute implements AutoCloseable {
    private static final String PREFIX = "/api/";
    private static final int MAX_WINDOWS = 128;

    /** The largest attachment in base64, and some more. */
    private static final int MAX_CALL_BYTES = 28 << 20;

    private static final Duration TICK = Duration.ofMillis(200);
    private static final int TICKS_PER_LOOK = 3;
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(1);
    private static final int TICKS_PER_ERASURE = 100;
    private static final Duration LAST_ROUND = Duration.ofSeconds(10);

    private final CallContext context;
    private final CallTable calls;
    private final HubLog log;
    private final Runnable stopListening;
    private final Thread watcher;
    private final Map<Viewer, ViewSocket> viewers = new ConcurrentHashMap<>();
    private final Semaphore wanted = new Semaphore(0);
    private final Map<SessionController, Long> turnsSeen = new WeakHashMap<>();
    private volatile Runnable onWindows = () -> {};
    private volatile boolean closed;

    /**
     * Serves a host, which stays the caller's to close.
     *
     * @param usual what the flags ask of a new session, with a {@code cwd}
     */
    public WorkspaceRoute(SessionHost host, SessionRequest usual, HubLog log) {
        this.context = new CallContext(
                host,
                new ReachableSessions(host, this::changed),
                new SavedSessionIndex(host.workbench(), this::changed),
                usual);
        this.calls = new CallTable(context);
        this.log = log;
        this.stopListening = host.onChange(this::changed);
        var _ = host.settings();
        watcher = Threads.daemon("reins-workspace", this::watch);
    }

    public boolean hasWindows() {
        return !viewers.isEmpty();
    }

    /** Sets what runs soon after {@link #hasWindows} has changed. */
    public void onWindowsChanged(Runnable action) {
        onWindows = action;
    }

    public CallTable calls() {
        return calls;
    }

    @Override
    protected boolean handle(Access access, Request request, Response response, Callback callback) throws IOException {
        String path = Request.getPathInContext(request);
        if (!path.startsWith(PREFIX)) {
            return false;
        } else if (path.equals(PREFIX + "view")) {
            if (viewers.size() >= MAX_WINDOWS) {
                throw new HttpError(503, "The hub has its limit of " + MAX_WINDOWS + " windows.");
            }
            Viewer viewer = new Viewer(context, access, wanted::release);
            if (!upgrade(request, response, callback, _ -> new ViewSocket(viewer, viewers))) {
                throw new HttpError(426, "This is a WebSocket.");
            }
        } else if (request.getMethod().equals("POST")) {
            Json answer = answer(path.substring(PREFIX.length()), access, arguments(request));
            response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/json");
            Content.Sink.write(response, true, answer.toString(), callback);
        } else {
            throw new HttpError(405, "A call is a POST.");
        }
        return true;
    }

    private static Json arguments(Request request) throws IOException {
        byte[] body = Request.asInputStream(request).readNBytes(MAX_CALL_BYTES + 1);
        if (body.length > MAX_CALL_BYTES) {
            throw new HttpError(413, "A call may have " + (MAX_CALL_BYTES >> 20) + " MiB at most.");
        }
        try {
            return Json.parse(new String(body, UTF_8));
        } catch (IllegalArgumentException e) {
            throw new HttpError(400, "A call's arguments are one JSON object.");
        }
    }

    /** A call that was understood and did not work has an answer too, which the page shows. */
    private Json answer(String name, Access access, Json args) {
        try {
            return Json.object("result", calls.run(name, access, args));
        } catch (HttpError refusal) {
            throw refusal;
        } catch (RuntimeException e) {
            if (!FailureText.isExpected(e)) {
                log.warning("The call " + name + " failed: " + e + " at "
                        + Arrays.stream(e.getStackTrace()).limit(4).toList());
            }
            return Json.object("error", context.masker().text(FailureText.of(e)));
        }
    }

    private void changed() {
        viewers.keySet().forEach(Viewer::wake);
    }

    /** Keeps the index of saved sessions up to date while any window is open. */
    private void watch() {
        String trouble = "";
        boolean hadWindows = false;
        for (long tick = 0; !closed; tick++) {
            try {
                var _ = wanted.tryAcquire(TICK.toMillis(), TimeUnit.MILLISECONDS);
                wanted.drainPermits();
                context.host().settings().poll();
                markUnread();
                context.index().catchUp();
                context.live().detachUnused();
                if (hadWindows != hasWindows()) {
                    hadWindows = !hadWindows;
                    onWindows.run();
                }
                if (!viewers.isEmpty()) {
                    context.live().refresh();
                }
                if (!viewers.isEmpty() && tick % TICKS_PER_LOOK == 0) {
                    context.index().refresh();
                }
                if (tick % TICKS_PER_ERASURE == 0) {
                    context.history().trash().eraseExpired();
                }
            } catch (RuntimeException e) {
                if (!FailureText.of(e).equals(trouble)) {
                    log.warning(FailureText.of(e));
                }
                trouble = FailureText.of(e);
            } catch (InterruptedException e) {
                return;
            }
        }
    }

    /** Marks the page's sessions whose turn has ended unseen. Those of the chat or a room have their own users. */
    private void markUnread() {
        History history = context.history();
        for (SessionController live : context.host().sessions()) {
            SessionStatus status = live.status();
            long turns = status.turnsEnded();
            boolean ended = turns > requireNonNullElse(turnsSeen.put(live, turns), 0L);
            boolean unseen = ended
                    && status.face() == Face.PAGE
                    && viewers.keySet().stream().noneMatch(it -> it.shows(live));
            SavedSession saved = unseen ? history.describe(live.id()) : null;
            if (saved != null) {
                history.markUnread(saved, true);
                context.index().reread(saved.id());
            }
        }
    }

    /** Tells each window that it will not be served again, and waits briefly until they have heard. */
    public void dismiss(String reason) {
        Threads.awaitAll(
                viewers.values().stream().map(socket -> socket.dismiss(reason)).toList(), CLOSE_TIMEOUT);
    }

    /** Nothing of the page's writes to the history after this. */
    @Override
    public void close() {
        closed = true;
        stopListening.run();
        wanted.release();
        Threads.join(watcher, LAST_ROUND);
        context.live().close();
        context.history().trash().eraseOwn();
        viewers.keySet().forEach(Viewer::leave);
    }
}
