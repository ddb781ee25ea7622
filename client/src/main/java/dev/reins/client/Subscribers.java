package dev.reins.client;

import static java.util.Objects.requireNonNull;

import dev.reins.client.model.Event;
import dev.reins.client.model.SessionState;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The listeners of a client or of one session. Events are emitted under the client's lock. */
final class Subscribers {
    /** A listener that spends this long on one event is not waited for. */
    private static final long STUCK_NANOS = 1_000_000_000;

    final ClientCore core;
    final Supplier<List<SessionState>> snapshot;
    final List<ListenerQueue<?>> queues = new CopyOnWriteArrayList<>();

    Subscribers(ClientCore core, Supplier<List<SessionState>> snapshot) {
        this.core = core;
        this.snapshot = snapshot;
    }

    <E extends Event> ListenerQueue<E> add(Class<E> type, Consumer<? super E> listener) {
        ListenerQueue<E> queue = new ListenerQueue<>(this, type, requireNonNull(listener));
        queues.add(queue);
        return queue;
    }

    /** Adds a listener whose first event is the state that the others follow on. */
    Subscription follow(Consumer<? super Event> listener) {
        synchronized (core.lock) {
            ListenerQueue<Event> queue = add(Event.class, listener);
            queue.offer(new Event.Resync(snapshot.get()));
            return queue;
        }
    }

    void emit(Event event) {
        for (ListenerQueue<?> queue : queues) {
            queue.offer(event);
        }
    }

    /** Waits for the events so far to be delivered. The caller must not hold the client's lock. */
    void awaitDelivery() {
        for (ListenerQueue<?> queue : queues) {
            queue.awaitDelivery(STUCK_NANOS);
        }
    }
}
