package dev.reins.diagnostics.probe;

import dev.reins.client.model.Traffic;
import dev.reins.client.system.Threads;
import dev.reins.client.transport.Transport;
import dev.reins.store.input.UsageException;
import java.time.Clock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Connects the inspector to an agent, and again when a person asks for it. Any thread may use it, and only {@link #close} waits
 * for the agent.
 */
public final class AgentProbe implements AutoCloseable {
    /**
     * Whom to reach, and what to tell them.
     *
     * @param inRoom whether the address names a room. One that does not is known for a room by its notifications
     * @param version of Reins
     */
    public record ProbeOptions(
            Transport transport, int protocol, String cwd, boolean inRoom, String version, Clock clock) {}

    private final ProbeOptions setup;
    private final Consumer<Traffic> records;
    private final Runnable changed;
    private volatile ProbeConnection connection;
    private volatile @Nullable Thread restarting;
    private volatile boolean closed;

    /**
     * Does nothing until it is started.
     *
     * @param records gets each record of each connection, unmasked and in order
     * @param changed runs when the {@link #status} may have changed
     */
    public AgentProbe(ProbeOptions setup, Consumer<Traffic> records, Runnable changed) {
        this.setup = setup;
        this.records = records;
        this.changed = changed;
        this.connection = new ProbeConnection(setup, true, records, changed);
    }

    public void start() {
        connection.start();
    }

    /** Ends the connection and makes another, on which it shakes hands only if asked to. */
    public synchronized void restart(boolean shakeHands) {
        if (restarting != null && restarting.isAlive()) {
            throw new UsageException("The last connection is still ending.");
        }
        ProbeConnection old = connection;
        boolean wasOpen = old.status().phase() != ProbeStatus.ProbePhase.ENDED;
        ProbeConnection next = new ProbeConnection(setup, shakeHands, records, changed);
        connection = next;
        restarting = Threads.daemon("reins-restart", () -> {
            old.close();
            if (!closed) {
                if (wasOpen) {
                    records.accept(ProbeConnection.detached(setup.clock().instant(), null));
                }
                next.start();
            }
        });
    }

    public ProbeStatus status() {
        return connection.status();
    }

    /** The connection that takes what is sent now. A {@link #restart} replaces it. */
    public ProbeConnection connection() {
        return connection;
    }

    /** Stops the agent or leaves it, and waits for that. */
    @Override
    public void close() {
        closed = true;
        Thread last = restarting;
        if (last != null) {
            Threads.join(last, Threads.FOREVER);
        }
        connection.close();
    }
}
