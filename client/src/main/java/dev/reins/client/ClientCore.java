package dev.reins.client;

import static java.util.Objects.requireNonNull;

import dev.reins.client.confinement.Confinement;
import dev.reins.client.dialect.AcpDialect;
import dev.reins.client.dialect.RpcRequest;
import dev.reins.client.dialect.ServedMethods;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.json.Json;
import dev.reins.client.model.ClientState;
import dev.reins.client.model.Event;
import dev.reins.client.model.Traffic;
import dev.reins.client.rpc.RpcConnection;
import dev.reins.client.system.Futures;
import dev.reins.client.system.Threads;
import dev.reins.client.transport.Transport;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds what the parts of one client share: its lock, its connection and state, its worker threads and its registries.
 *
 * <p>One lock guards all their state, and whoever holds it is the connection's serial loop (see {@link RpcConnection}). It is
 * never held across a wait, disk work or the user's code: those run on the workers, and take the lock to report back.
 */
final class ClientCore {
    final Object lock = new Object();
    private final Transport unconfined;
    volatile Transport transport;
    volatile @Nullable Confinement sandbox;
    final ServedMethods served;
    final Map<String, String> terminalEnv;
    final Clock clock;
    final Recorders recorders;
    final Subscribers subscribers;
    final Sessions sessions = new Sessions(this);
    final OpenQuestions questions;
    final PermissionDecider permissions;
    final SessionSharing sharing;
    final ExtensionHost extensions;

    // Each is null unless the application added one, so that a client without them does none of their work.
    final @Nullable ClientHooks hooks;
    final @Nullable OutputChain output;

    private final ThreadFactory threads = Threads.factory("reins-worker");
    final ThreadPoolExecutor workers =
            new ThreadPoolExecutor(0, Integer.MAX_VALUE, 30, TimeUnit.SECONDS, new SynchronousQueue<>(), threads);

    /** The latest connection, which may have ended. */
    @Nullable
    RpcConnection connection;

    private final List<CompletableFuture<?>> cleanups = new ArrayList<>();
    private @Nullable AcpDialect dialect;

    /** DISCONNECTED, INITIALIZING, SHUTTING_DOWN, or AUTHENTICATED for every state in between. */
    private ClientState phase = ClientState.DISCONNECTED;

    private ClientState published = ClientState.DISCONNECTED;
    private int busySessions;

    ClientCore(AcpClientBuilder builder, AcpClient client) {
        sandbox = builder.sandbox;
        unconfined = requireNonNull(builder.transport);
        transport = unconfined;
        served = builder.served();
        terminalEnv = builder.terminalEnv;
        clock = builder.clock;
        recorders = new Recorders(List.copyOf(builder.recorders));
        extensions = new ExtensionHost(builder.extensions);
        hooks = builder.hooks.isEmpty() ? null : new ClientHooks(this, client, builder.hooks);
        output = builder.outputInterceptors.isEmpty() ? null : new OutputChain(builder.outputInterceptors);
        subscribers = new Subscribers(this, sessions::states);
        questions = new OpenQuestions(this, builder.attended, builder.answerer);
        permissions = new PermissionDecider(this, builder.policy, builder.permissionInterceptors);
        sharing = SessionSharing.of(this);
        if (builder.sandbox != null) {
            confine(builder.sandbox);
        }
    }

    /** Holds for the next connection. */
    void confine(Confinement next) {
        transport = unconfined.confinedBy(next);
        sandbox = next;
        next.decideHostsWith(new HostQuestions(this));
    }

    <T extends @Nullable Object> T locked(Supplier<T> action) {
        synchronized (lock) {
            return action.get();
        }
    }

    void runLocked(Runnable action) {
        synchronized (lock) {
            action.run();
        }
    }

    /** The result of a call, for a blocking method. */
    <T extends @Nullable Object> T await(CompletableFuture<T> call) {
        if (!call.isDone()) {
            requireFreeReader();
        }
        return Futures.await(call);
    }

    /** Throws in place of a wait that would never end, since the agent's frames wait for the caller. */
    void requireFreeReader() {
        if (output != null && output.isCaller()) {
            throw new IllegalStateException("An output interceptor cannot wait for the agent. Use the call's future.");
        }
    }

    ClientState state() {
        return published;
    }

    ClientState phase() {
        return phase;
    }

    void enter(ClientState next) {
        phase = next;
        publishState();
    }

    void connected(AcpDialect agent) {
        dialect = agent;
        enter(ClientState.AUTHENTICATED);
    }

    void countBusy(int change) {
        busySessions += change;
        publishState();
    }

    void publishState() {
        ClientState next = phase;
        if (phase == ClientState.AUTHENTICATED && !sessions.isEmpty()) {
            next = busySessions > 0 ? ClientState.BUSY : ClientState.READY;
        }
        if (next != published) {
            subscribers.emit(new Event.StateChanged(published, next));
            published = next;
        }
    }

    AcpDialect dialect() {
        if (dialect == null) {
            throw notConnected();
        }
        return dialect;
    }

    /** The latest connection, for code that runs only after there has been one. */
    RpcConnection connection() {
        return requireNonNull(connection);
    }

    /** The connection, if it can take a call. */
    RpcConnection liveConnection() {
        if (phase != ClientState.AUTHENTICATED || connection == null) {
            throw notConnected();
        }
        return connection;
    }

    private AgentGoneException notConnected() {
        if (connection != null && connection.isEnded()) {
            return connection.gone();
        }
        String reason =
                phase == ClientState.SHUTTING_DOWN ? "The client is shutting down." : "The agent is not connected yet.";
        return new AgentGoneException(reason, null, "");
    }

    /** Makes a call. {@code request} and {@code read} run under the lock, and whatever they throw fails the future. */
    <T> CompletableFuture<T> call(Supplier<RpcRequest> request, Consumer<Traffic> route, Function<Json, T> read) {
        CompletableFuture<T> future = new CompletableFuture<>();
        synchronized (lock) {
            try {
                call(future, request.get(), route, (result, failure) -> {
                    if (failure != null) {
                        throw failure;
                    }
                    return read.apply(result);
                });
            } catch (AcpException | IllegalArgumentException e) {
                future.completeExceptionally(e);
            }
        }
        return future;
    }

    /** Makes a call whose outcome completes a future off the lock, and which is cancelled with that future. */
    <T> void call(
            CompletableFuture<T> future,
            RpcRequest request,
            Consumer<Traffic> route,
            BiFunction<Json, @Nullable AcpException, T> outcome) {
        RpcConnection used = liveConnection();
        long id = used.call(request.method(), request.params(), route, (result, failure) -> {
            try {
                T value = outcome.apply(result, failure);
                workers.execute(() -> future.complete(value));
            } catch (AcpException e) {
                workers.execute(() -> future.completeExceptionally(e));
            }
        });
        Futures.onCancel(future, () -> runLocked(() -> used.cancel(id)));
    }

    /** Runs blocking work on a worker, which is interrupted if the future is cancelled. */
    <T> CompletableFuture<T> onWorker(Supplier<T> work) {
        CompletableFuture<T> future = new CompletableFuture<>();
        Future<?> task = workers.submit(() -> {
            try {
                future.complete(work.get());
            } catch (Throwable e) {
                future.completeExceptionally(e);
            }
        });
        Futures.onCancel(future, () -> task.cancel(true));
        return future;
    }

    /** Runs an action under the lock after a while. It has to check whether it still applies. */
    void after(Duration delay, Runnable action) {
        CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS, workers)
                .execute(() -> runLocked(action));
    }

    /** Stops processes on a worker. Closing the client waits for it. */
    void cleanUp(Runnable stopping) {
        cleanups.removeIf(CompletableFuture::isDone);
        cleanups.add(CompletableFuture.runAsync(stopping, workers));
    }

    void awaitCleanups() {
        locked(() -> List.copyOf(cleanups)).forEach(CompletableFuture::join);
    }

    /** Tells the client's listeners, and the session's if there is one. */
    void emit(@Nullable LiveSession session, Event event) {
        subscribers.emit(event);
        if (session != null) {
            session.subscribers.emit(event);
            session.observers.heard(event);
        }
    }

    /** Logs a fault in code that the application handed in. */
    static void logFault(String culprit, Throwable fault) {
        System.getLogger(AcpClient.class.getName())
                .log(System.Logger.Level.WARNING, culprit + " threw an exception", fault);
    }
}
