package dev.reins.diagnostics.probe;

import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.client.transport.Transport;
import dev.reins.diagnostics.frames.JsonRpcMessages;
import dev.reins.store.input.UsageException;
import java.time.Clock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Connects to an agent, opens a session, and sends what a person asks for. Any thread may use it, and only {@link #close}
 * waits for the agent. What cannot be sent now is refused with a {@link UsageException}.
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
        restarting = Thread.ofPlatform().name("reins-restart").daemon().start(() -> {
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

    /** During the handshake, it waits for the session. */
    public void prompt(String text) {
        connection.prompt(text);
    }

    /** Sends a request or a notification. One of a session's methods gets the session's id, unless it has one. */
    public void call(String method, Json params, boolean request) {
        connection.call(method, params, request);
    }

    /** Opens another session, which takes the prompts from then on. */
    public void newSession() {
        connection.newSession();
    }

    /** Sends a line as it is. */
    public void send(String line) {
        connection.send(line);
    }

    /** Sends {@code session/cancel}, and the answer that the protocol then asks for to each open request for permission. */
    public void cancel() {
        connection.cancel();
    }

    /** Does nothing if the request waits no more, and neither does {@link #refuse}. */
    public void choose(WaitingRequest request, WaitingRequest.AnswerOption option) {
        connection.answer(request, JsonRpcMessages.permissionAnswer(request.id(), option.id()));
    }

    /** Answers a question with "cancelled", and any other request with an error. */
    public void refuse(WaitingRequest request) {
        connection.answer(request, request.refusingAnswer());
    }

    /** Stops the agent or leaves it, and waits for that. */
    @Override
    public void close() {
        closed = true;
        Thread last = restarting;
        try {
            if (last != null) {
                last.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        connection.close();
    }
}
