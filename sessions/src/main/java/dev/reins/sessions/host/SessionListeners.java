package dev.reins.sessions.host;

import dev.reins.client.Subscription;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The listeners of a {@link LocalSession}. Each gets the client's events on a thread of its own. Any thread may use it. */
final class SessionListeners {
    private final List<SessionController.Listener> all = new CopyOnWriteArrayList<>();
    private final Map<SessionController.Listener, Subscription> events = new ConcurrentHashMap<>();
    private @Nullable OpenSession open;

    synchronized void add(SessionController.Listener listener) {
        all.add(listener);
        if (open != null) {
            follow(listener, open);
        }
    }

    synchronized void opened(OpenSession session) {
        open = session;
        all.forEach(listener -> follow(listener, session));
    }

    private void follow(SessionController.Listener listener, OpenSession session) {
        listener.opened(session.inherited(), session.decisions());
        events.put(listener, session.session().follow(listener::event));
    }

    synchronized void remove(SessionController.Listener listener) {
        all.remove(listener);
        Subscription subscription = events.remove(listener);
        if (subscription != null) {
            subscription.close();
        }
    }

    /** Waits until each has had the events so far. */
    void flush() {
        events.values().forEach(Subscription::flush);
    }

    void tell(Consumer<SessionController.Listener> news) {
        all.forEach(news);
    }

    synchronized void clear() {
        all.clear();
        events.values().forEach(Subscription::close);
    }
}
