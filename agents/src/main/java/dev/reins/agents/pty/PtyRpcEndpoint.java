package dev.reins.agents.pty;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.json.Json;
import dev.reins.client.transport.Transport;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The JSON-RPC endpoint through which a {@link PtyAgent} talks to its client. Any thread may use it; its lock gives the client one frame at a time. */
final class PtyRpcEndpoint {
    private final Transport.Receiver receiver;
    private final AtomicLong ids = new AtomicLong();
    private final Map<Long, CompletableFuture<Json>> open = new ConcurrentHashMap<>();
    private boolean closed;

    PtyRpcEndpoint(Transport.Receiver receiver) {
        this.receiver = receiver;
    }

    void result(Json id, Json result) {
        send(JsonRpc.result(id, result));
    }

    void error(Json id, int code, String message) {
        send(JsonRpc.error(id, code, message));
    }

    void notify(String method, Json params) {
        send(JsonRpc.notification(method, params));
    }

    /** Gives the result, which is absent after an error. Cancelling it withdraws the request. */
    CompletableFuture<Json> request(String method, Json params) {
        long id = ids.incrementAndGet();
        CompletableFuture<Json> result = new CompletableFuture<>();
        open.put(id, result);
        send(JsonRpc.request(Json.of(id), method, params));
        var unused = result.whenComplete((value, cancelled) -> {
            if (open.remove(id) != null) {
                notify(AcpMethods.CANCEL_REQUEST, Json.object("requestId", id));
            }
        });
        return result;
    }

    void responded(Json response) {
        Long id = response.get("id").integer();
        CompletableFuture<Json> result = id == null ? null : open.remove(id);
        if (result != null) {
            result.complete(response.get("result"));
        }
    }

    synchronized void close(String reason) {
        if (!closed) {
            closed = true;
            receiver.closed(reason, null);
        }
    }

    private synchronized void send(Json frame) {
        if (!closed) {
            receiver.frame(frame.toString());
        }
    }
}
