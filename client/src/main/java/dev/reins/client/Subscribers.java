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

    private final Core core;
    private final Supplier<List<SessionState>> snapshot;
    private final List<Mailbox<?>> mailboxes = new CopyOnWriteArrayList<>();

    Subscribers(Core core, Supplier<List<SessionState>> snapshot) {
        this.core = core;
        this.snapshot = snapshot;
    }

    <E extends Event> Subscription add(Class<E> type, Consumer<? super E> listener) {
        return add(new Mailbox<>(core, type, requireNonNull(listener), snapshot));
    }

    /** Adds a listener whose first event is the state that the others follow on. */
    Subscription follow(Consumer<? super Event> listener) {
        Mailbox<Event> mailbox = new Mailbox<>(core, Event.class, requireNonNull(listener), snapshot);
        synchronized (core.lock) {
            mailbox.offer(new Event.Resync(snapshot.get()));
            return add(mailbox);
        }
    }

    private Subscription add(Mailbox<?> mailbox) {
        mailboxes.add(mailbox);
        return new Subscription() {
            @Override
            public void flush() {
                mailbox.settle(Long.MAX_VALUE);
            }

            @Override
            public void close() {
                mailboxes.remove(mailbox);
                mailbox.close();
            }
        };
    }

    void emit(Event event) {
        for (Mailbox<?> mailbox : mailboxes) {
            mailbox.offer(event);
        }
    }

    /** Waits for the events so far to be delivered. The caller must not hold the client's lock. */
    void settle() {
        for (Mailbox<?> mailbox : mailboxes) {
            mailbox.settle(STUCK_NANOS);
        }
    }
}
