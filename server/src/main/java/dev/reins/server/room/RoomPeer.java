package dev.reins.server.room;

import static java.util.Objects.requireNonNull;

import dev.reins.client.conventions.RpcException;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.json.Json;
import dev.reins.server.peer.CloseReason;
import dev.reins.server.peer.EncodedMessage;
import dev.reins.server.peer.PeerConnection;
import dev.reins.store.input.UsageException;
import dev.reins.store.masking.Masker;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** One connection in a room. Its calls belong to it and not to its id, so a peer that comes back gets no stale response. */
final class RoomPeer {
    private static final int MAX_OPEN_CALLS = 1000;

    final JoinRequest join;
    final PeerConnection connection;

    private final Masker masker;
    private final Set<PeerCall> calls = ConcurrentHashMap.newKeySet();

    RoomPeer(JoinRequest join, PeerConnection connection, Masker masker) {
        this.masker = masker;
        this.join = join;
        this.connection = connection;
    }

    String id() {
        return join.peerId();
    }

    /** The fields by which the dialect names it. */
    Json identity() {
        return Json.object("peerId", join.peerId(), "peerName", join.peerName(), "role", join.role());
    }

    /** The call behind a message. Unless that is a request, its answer goes nowhere. */
    PeerCall call(Json message) {
        Json id = EncodedMessage.isRequest(message) ? message.get("id") : Json.ABSENT;
        PeerCall call = new PeerCall(id);
        if (!id.isAbsent()) {
            calls.add(call);
        }
        return call;
    }

    void requireCapacity() {
        if (calls.size() > MAX_OPEN_CALLS) {
            throw RpcException.internal("More than " + MAX_OPEN_CALLS + " requests are open.");
        }
    }

    void cancel(Json id) {
        List.copyOf(calls).stream().filter(call -> call.id.equals(id)).forEach(call -> call.onCancel.run());
    }

    /** Fails its open calls, and ends its connection. */
    void dismiss(CloseReason why, String reason) {
        List.copyOf(calls).forEach(call -> call.fail(RpcException.internal(reason)));
        connection.close(why, reason);
    }

    /** What the peer has asked for. The first answer counts, and any thread may give it. */
    final class PeerCall {
        private final Json id;
        private volatile Runnable onCancel = () -> {};

        private PeerCall(Json id) {
            this.id = id;
        }

        RoomPeer peer() {
            return RoomPeer.this;
        }

        boolean isRequest() {
            return !id.isAbsent();
        }

        void onCancel(Runnable action) {
            onCancel = action;
        }

        void answer(Json result) {
            send(EncodedMessage.result(id, result.isAbsent() ? Json.NULL : result));
        }

        /** Passes on the agent's response to a request with another id. */
        void relay(Json response) {
            send(EncodedMessage.of(masker.json(response).with("id", id)));
        }

        void fail(Throwable failure) {
            send(EncodedMessage.error(id, errorOf(failure)));
        }

        /** Answers with the outcome of a request to the agent, which is cancelled if the peer cancels this. */
        void follow(CompletableFuture<Json> request, UnaryOperator<Json> amend) {
            onCancel(() -> request.cancel(false));
            after(request, result -> answer(amend.apply(result)));
        }

        /** Goes on once a step is done, and fails if that or what follows it does. */
        <T> void after(CompletableFuture<T> step, Consumer<T> next) {
            var _ = step.thenAccept(next).exceptionally(failure -> {
                fail(failure);
                return null;
            });
        }

        private void send(EncodedMessage response) {
            if (calls.remove(this)) {
                connection.send(response);
            }
        }
    }

    /** The agent's own error if there is one, so that a peer can tell, for one, that it has to sign in. */
    private Json errorOf(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof RpcException own) {
                return own.json();
            } else if (cause instanceof AgentErrorException agent
                    && agent.error().isObject()) {
                return masker.json(agent.error());
            }
        }
        Throwable cause = failure instanceof CompletionException ? requireNonNull(failure.getCause()) : failure;
        RpcException error = switch (cause) {
            case CancellationException _ -> RpcException.cancelled();
            case AcpException known -> RpcException.internal(masker.text(known.reason()));
            case UsageException mistake -> RpcException.invalidParams(mistake.getMessage());
            default -> RpcException.internal(cause.toString());
        };
        return error.json();
    }
}
