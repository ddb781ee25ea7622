package dev.reins.client;

import dev.reins.client.model.Content;
import dev.reins.client.model.Event;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One listener's bounded queue. Its own lock guards it, and is taken after the client's, never before. */
final class ListenerQueue<E extends Event> implements Subscription {
    private static final int JOIN_FROM = 20_000;

    /** An event weighs 1, and 1 more for each 512 characters of a frame, a log line or a chunk. */
    private static final int MAX_WEIGHT = 200_000;

    /** Counted in checks, not by the clock, so that a pause of the whole JVM does not look like a stuck listener. */
    private static final int STUCK_CHECKS = 10;

    /**
     * Waking a worker costs more than reading an update. So in a flood, when this many events have come within the span,
     * the worker is not woken for each but comes back for them after a millisecond.
     */
    private static final int FLOOD_EVENTS = 64;

    private static final long FLOOD_SPAN_NANOS = 3_000_000;

    private static final class QueuedEvent {
        final Event event;
        final int weight;

        @Nullable
        StringBuilder joined;

        QueuedEvent(Event event) {
            this.event = event;
            this.weight = 1 + textOf(event).length() / 512;
        }

        private static String textOf(Event event) {
            if (event instanceof Event.Chunk chunk) {
                return chunk.text();
            } else if (event instanceof Event.Frame frame) {
                return frame.traffic().text();
            }
            return event instanceof Event.Stderr stderr ? stderr.line() : "";
        }

        /** Only what the session keeps anyway is joined, so this adds no more than the conversation's size. */
        boolean join(Event next) {
            if (event instanceof Event.Chunk first
                    && next instanceof Event.Chunk second
                    && !(first instanceof Event.EntryChunk)
                    && first.content() instanceof Content.Text
                    && second.content() instanceof Content.Text
                    && first.entryId().equals(second.entryId())
                    && first.sessionId().equals(second.sessionId())) {
                joined = (joined == null ? new StringBuilder(first.text()) : joined).append(second.text());
                return true;
            }
            return false;
        }

        Event toEvent() {
            if (joined == null || !(event instanceof Event.Chunk chunk)) {
                return event;
            }
            Content text = new Content.Text(joined.toString());
            return event instanceof Event.MessageChunk
                    ? new Event.MessageChunk(chunk.sessionId(), chunk.entryId(), text)
                    : new Event.ThoughtChunk(chunk.sessionId(), chunk.entryId(), text);
        }
    }

    /** Somebody who waits until this many events have been handled. */
    private record Waiter(long target, CountDownLatch reached) {}

    private final Subscribers owner;
    private final Class<E> type;
    private final Consumer<? super E> listener;
    private final Deque<QueuedEvent> events = new ArrayDeque<>();
    private final Deque<Waiter> waiters = new ArrayDeque<>();
    private long weight;
    private long posted;
    private long handled;
    private long spanStart;
    private boolean flooded;
    private boolean draining;
    private boolean overflowed;
    private boolean closed;
    private @Nullable Thread deliverer;

    ListenerQueue(Subscribers owner, Class<E> type, Consumer<? super E> listener) {
        this.owner = owner;
        this.type = type;
        this.listener = listener;
    }

    void offer(Event event) {
        if (type.isInstance(event) && (type == Event.Frame.class || !(event instanceof Event.Frame))) {
            post(event);
        }
    }

    private synchronized void post(Event event) {
        boolean joins = events.size() >= JOIN_FROM;
        if (closed || overflowed || (joins && events.getLast().join(event))) {
            return;
        }
        if (++posted % FLOOD_EVENTS == 0) {
            long now = System.nanoTime();
            flooded = now - spanStart < FLOOD_SPAN_NANOS;
            spanStart = now;
        }
        if (weight > MAX_WEIGHT) {
            overflowed = true;
            handled += events.size();
            events.clear();
            weight = 0;
        } else {
            QueuedEvent queued = new QueuedEvent(event);
            events.add(queued);
            weight += queued.weight;
        }
        if (!draining) {
            draining = true;
            owner.core.workers.execute(this::drain);
        }
    }

    private void drain() {
        for (Event event = next(false); event != null; event = next(true)) {
            try {
                if (type.isInstance(event)) {
                    listener.accept(type.cast(event));
                }
            } catch (Throwable e) {
                ClientCore.logFault("A listener", e);
            }
            // An interrupt that one call left behind must not cut the next one short.
            Thread.interrupted();
        }
    }

    private @Nullable Event next(boolean oneDone) {
        synchronized (this) {
            handled += oneDone ? 1 : 0;
            release(handled);
            deliverer = Thread.currentThread();
            if (flooded && events.isEmpty() && !overflowed) {
                awaitMore();
            }
            if (!overflowed) {
                QueuedEvent queued = events.poll();
                if (queued == null) {
                    draining = false;
                    deliverer = null;
                    return null;
                }
                weight -= queued.weight;
                return queued.toEvent();
            }
        }
        // Under the client's lock no event is emitted, so the next one follows exactly on this snapshot.
        synchronized (owner.core.lock) {
            synchronized (this) {
                overflowed = false;
            }
            return new Event.Resync(owner.snapshot.get());
        }
    }

    @SuppressWarnings("WaitNotInLoop") // Waking early only delivers sooner.
    private void awaitMore() {
        flooded = false;
        try {
            wait(1);
        } catch (InterruptedException e) {
            // It was meant for a call of the listener that is over.
        }
    }

    private void release(long upTo) {
        while (!waiters.isEmpty() && waiters.getFirst().target() <= upTo) {
            waiters.removeFirst().reached().countDown();
        }
    }

    /**
     * Waits for what has been posted, unless the listener is the caller or spends about this long on one event. It waits
     * outside the monitor, where on Java 21 a virtual thread would keep its carrier.
     */
    void awaitDelivery(long stuckNanos) {
        Waiter waiter;
        synchronized (this) {
            if (handled >= posted || closed || Thread.currentThread().equals(deliverer)) {
                return;
            }
            waiter = new Waiter(posted, new CountDownLatch(1));
            waiters.add(waiter);
            notifyAll();
        }
        try {
            long seen = handled();
            int idleChecks = 0;
            while (!waiter.reached().await(stuckNanos / STUCK_CHECKS, TimeUnit.NANOSECONDS)) {
                long now = handled();
                idleChecks = now == seen && isDelivering() ? idleChecks + 1 : 0;
                seen = now;
                if (idleChecks == STUCK_CHECKS) {
                    forget(waiter);
                    return;
                }
            }
        } catch (InterruptedException e) {
            forget(waiter);
            Thread.currentThread().interrupt();
        }
    }

    private synchronized long handled() {
        return handled;
    }

    /** Not so while a busy machine has yet to start the worker, which is no fault of the listener's. */
    private synchronized boolean isDelivering() {
        return deliverer != null;
    }

    private synchronized void forget(Waiter waiter) {
        waiters.remove(waiter);
    }

    @Override
    public void flush() {
        awaitDelivery(Long.MAX_VALUE);
    }

    @Override
    public synchronized void close() {
        owner.queues.remove(this);
        closed = true;
        overflowed = false;
        events.clear();
        release(posted);
    }
}
