package dev.reins.server.room;

import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.json.Json;
import dev.reins.client.model.AgentInfo;
import dev.reins.sessions.host.LocalSession;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Starts a room's agent and opens its session, each once. Peers that ask at the same time share the call that is under way,
 * and a failure is not kept. Its lock guards the two futures.
 */
final class Handshake {
    private static final Executor OWN_THREAD =
            task -> Thread.ofPlatform().name("reins-room").daemon().start(task);

    final RoomAgent agent;

    private final CompletableFuture<Void> predecessor;
    private final Function<LocalSession, RoomBroadcaster> onOpen;
    private final Consumer<String> onLoss;
    private @Nullable CompletableFuture<AgentInfo> connected;
    private @Nullable CompletableFuture<RoomBroadcaster> opened;

    /** {@code onLoss} is told why the agent cannot be started. */
    Handshake(
            RoomAgent agent,
            CompletableFuture<Void> predecessor,
            Function<LocalSession, RoomBroadcaster> onOpen,
            Consumer<String> onLoss) {
        this.agent = agent;
        this.predecessor = predecessor;
        this.onOpen = onOpen;
        this.onLoss = onLoss;
    }

    synchronized boolean hasBegun() {
        return connected != null;
    }

    synchronized CompletableFuture<AgentInfo> connect(boolean offersV2) {
        if (connected == null || connected.isCompletedExceptionally()) {
            connected = predecessor.thenApplyAsync(_ -> start(offersV2), OWN_THREAD);
        }
        return connected;
    }

    private AgentInfo start(boolean offersV2) {
        try {
            return agent.connect(offersV2);
        } catch (RuntimeException e) {
            if (!(e instanceof AgentErrorException)) {
                onLoss.accept(String.valueOf(e.getMessage()));
            }
            throw e;
        }
    }

    /** The parameters count only if they are the first. */
    synchronized CompletableFuture<RoomBroadcaster> open(Json params) {
        if (opened == null || opened.isCompletedExceptionally()) {
            opened = connect(false).thenApplyAsync(_ -> onOpen.apply(agent.open(params)), OWN_THREAD);
        }
        return opened;
    }
}
