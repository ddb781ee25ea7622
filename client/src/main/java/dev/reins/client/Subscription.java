package dev.reins.client;

import dev.reins.client.model.Event;

/**
 * A listener's place, until it is closed.
 *
 * <p>Each listener has a queue of its own and is called on a background thread, one event at a time and in order. It may
 * block, throw or call the client without holding up anything else; for order across event types, use one listener for
 * {@link Event}. A listener that falls far behind gets adjacent text chunks joined. If that is not enough, its backlog is
 * replaced by one {@link Event.Resync}, which it gets only if its type covers that.
 */
public interface Subscription extends AutoCloseable {
    /** Waits, however long it takes, until the listener has had the events so far. From the listener it returns at once. */
    void flush();

    /** Stops the events. One that is being delivered is finished. */
    @Override
    void close();
}
