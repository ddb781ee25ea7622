package dev.reins.client;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.dialect.AcpDialect;
import dev.reins.client.dialect.AcpHandshake;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.failure.NotSupportedException;
import dev.reins.client.failure.TimedOutException;
import dev.reins.client.json.Json;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.ClientState;
import dev.reins.client.rpc.RpcConnection;
import dev.reins.client.system.Futures;
import dev.reins.client.transport.RemoteAgent;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Starts, restarts and stops a client's agent. These block, so they hold the lock only between their waits. */
final class Lifecycle {
    /** How long a file operation that is under way may hold up the close. */
    private static final Duration REQUESTS_GRACE = Duration.ofSeconds(2);

    private final ClientCore core;
    private final Duration startTimeout;
    private final Reconnector reconnector;
    private int protocol;
    private boolean closed;

    /** Counts the connects and restarts. One that a later one has overtaken leaves the client to that. */
    private int attempts;

    Lifecycle(ClientCore core, AcpClientBuilder builder) {
        this.core = core;
        this.reconnector = new Reconnector(core, builder.reconnectFor, this::reconnect);
        this.protocol = builder.protocol;
        this.startTimeout = builder.startTimeout;
    }

    AgentInfo connect() {
        int attempt;
        synchronized (core.lock) {
            if (closed || core.phase() != ClientState.DISCONNECTED) {
                throw new IllegalStateException(closed ? "The client is closed" : "The client is connected already");
            }
            core.enter(ClientState.INITIALIZING);
            attempt = ++attempts;
        }
        try {
            AgentInfo agent = negotiate(attempt);
            if (!(core.transport instanceof RemoteAgent)) {
                core.extensions.start(agent, core.sandbox);
            }
            adopt(attempt, agent);
            return initialized(agent);
        } catch (RuntimeException | Error e) {
            if (core.locked(() -> attempt == attempts)) {
                disconnect(false);
            }
            throw e;
        }
    }

    private void reconnect(Duration limit) {
        int attempt = core.locked(() -> attempts);
        AgentInfo agent = shakeHands(attempt, core.locked(() -> protocol), limit, core.hooks);
        adopt(attempt, agent);
        initialized(agent);
    }

    private AgentInfo initialized(AgentInfo agent) {
        if (core.hooks != null) {
            core.hooks.after((hook, client) -> hook.afterInitialize(client, agent));
        }
        return agent;
    }

    private void adopt(int attempt, AgentInfo agent) {
        Map<String, String> serverEnv = core.sandbox == null ? Map.of() : core.sandbox.variables();
        synchronized (core.lock) {
            RpcConnection connection = core.connection();
            if (connection.isEnded()) {
                throw connection.gone();
            }
            refuseIfLate(attempt);
            protocol = agent.protocol();
            core.connected(new AcpDialect(agent, core.extensions.mcpServers(), core.transport, serverEnv));
        }
    }

    /** A v2 offer carries no file or terminal capabilities, so an agent without v2 needs a fresh start. */
    private AgentInfo negotiate(int attempt) {
        if (core.locked(() -> protocol) == 2) {
            try {
                AgentInfo agent = shakeHands(attempt, 2, startTimeout, core.hooks);
                if (agent.protocol() == 2 || !core.locked(core.sharing::ownsAgent)) {
                    return agent;
                }
            } catch (AgentErrorException e) {
                // A strict v1 agent rejects the offer for its shape. If the cause is another, it will say so again.
            }
            RpcConnection offered;
            synchronized (core.lock) {
                refuseIfLate(attempt);
                offered = core.connection();
            }
            offered.close(true);
            return shakeHands(attempt, 1, startTimeout, null);
        }
        return shakeHands(attempt, 1, startTimeout, core.hooks);
    }

    private AgentInfo shakeHands(int attempt, int offer, Duration limit, @Nullable ClientHooks hooks) {
        if (hooks != null) {
            hooks.beforeConnect();
        }
        RpcConnection.FrameFilter filter = core.output == null ? null : core.output.newFilter();
        RpcConnection connection = new RpcConnection(core.lock, core.clock, new Router(core, reconnector), filter);
        synchronized (core.lock) {
            refuseIfLate(attempt);
            core.connection = connection;
            core.sharing.newConnection();
            core.sessions.newConnection();
        }
        connection.open(core.transport);
        if (hooks != null) {
            hooks.connected();
        }
        CompletableFuture<Json> reply = new CompletableFuture<>();
        synchronized (core.lock) {
            Json params = core.extensions.advertise(AcpHandshake.offer(offer, core.served));
            connection.call(AcpMethods.INITIALIZE, params, core.sessions.preamble::add, (result, failure) -> {
                if (failure == null) {
                    reply.complete(result);
                } else {
                    reply.completeExceptionally(failure);
                }
            });
        }
        AgentInfo agent = AcpHandshake.read(within(limit, reply, connection));
        int highest = core.locked(core.sharing::ownsAgent) ? offer : 2;
        if (agent.protocol() < 1 || agent.protocol() > highest) {
            String rest = agent.protocol() == 2 ? ". Offer it protocol 2." : ", which Reins does not speak.";
            throw new NotSupportedException(
                    "The agent answered an offer of ACP v" + offer + " with v" + agent.protocol() + rest);
        }
        return agent;
    }

    private Json within(Duration limit, CompletableFuture<Json> reply, RpcConnection connection) {
        try {
            return reply.get(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            return Futures.await(reply);
        } catch (InterruptedException e) {
            throw Futures.interrupted(e);
        } catch (TimeoutException e) {
            String stderr = core.locked(connection::stderrTail);
            boolean remote = core.transport instanceof RemoteAgent;
            String advice = remote ? "" : " Check that this command speaks ACP on its standard input and output.";
            String log = stderr.isEmpty() ? "" : "\nThe agent's last output on stderr:\n" + stderr.indent(2);
            throw new TimedOutException("The agent " + core.transport + " did not answer the handshake within "
                    + formatDuration(limit) + "." + advice + log.stripTrailing());
        }
    }

    static String formatDuration(Duration time) {
        long millis = time.toMillis();
        return millis % 1000 == 0 || millis > 10_000 ? millis / 1000 + " s" : millis + " ms";
    }

    private void refuseIfLate(int attempt) {
        if (closed || attempt != attempts) {
            throw new AgentGoneException(
                    "The client was " + (closed ? "closed" : "restarted") + " while the agent started.", null, "");
        }
    }

    AgentInfo restart() {
        core.runLocked(() -> attempts++);
        disconnect(true);
        AgentInfo agent = connect();
        List<CompletableFuture<Session>> resumed = core.locked(
                () -> core.sessions.all().stream().map(core.sessions::reopen).toList());
        AcpException first = null;
        for (CompletableFuture<Session> session : resumed) {
            try {
                Futures.await(session);
            } catch (AcpException e) {
                first = first == null ? e : first;
            }
        }
        if (first != null) {
            throw first;
        }
        return agent;
    }

    void close() {
        List<LiveSession> sessions;
        synchronized (core.lock) {
            closed = true;
            sessions = core.sessions.all();
        }
        disconnect(true);
        synchronized (core.lock) {
            core.sessions.releaseAll();
        }
        sessions.forEach(session -> session.subscribers.awaitDelivery());
        core.subscribers.awaitDelivery();
        // Idle workers leave at once, yet a late call can still be told that the client is closed.
        core.workers.setKeepAliveTime(1, TimeUnit.MILLISECONDS);
    }

    private void disconnect(boolean gently) {
        // An interrupt is often the reason for stopping, and must not cut the stopping short.
        boolean interrupted = Thread.interrupted();
        synchronized (core.lock) {
            core.sessions.all().forEach(session -> session.hooks.skipWaitForCaller());
        }
        if (core.hooks != null) {
            core.hooks.beforeDisconnect(core.locked(() -> core.connection != null && !core.connection.isEnded()));
        }
        reconnector.stop();
        RpcConnection connection;
        List<LiveSession> sessions;
        synchronized (core.lock) {
            connection = core.connection;
            sessions = core.sessions.all();
            if (core.phase() != ClientState.DISCONNECTED) {
                core.enter(ClientState.SHUTTING_DOWN);
                sessions.forEach(core.sharing::leave);
            }
        }
        if (connection != null) {
            long deadline = System.nanoTime() + REQUESTS_GRACE.toNanos();
            sessions.forEach(session -> session.requestExecutor.awaitIdle(deadline));
            connection.close(gently);
        }
        synchronized (core.lock) {
            sessions.stream().filter(LiveSession::isSuspended).forEach(LiveSession::abandon);
        }
        core.extensions.stop();
        core.awaitCleanups();
        synchronized (core.lock) {
            core.enter(ClientState.DISCONNECTED);
        }
        if (core.hooks != null) {
            core.hooks.disconnected();
            core.hooks.awaitAfterDisconnect();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
