package dev.reins.client.dialect;

import dev.reins.client.json.Json;
import org.jspecify.annotations.Nullable;

/** A call to make on the agent. */
public record RpcRequest(String method, Json params) {
    /** A call whose parameters are given as for {@link Json#object}. */
    static RpcRequest of(String method, @Nullable Object... keysAndValues) {
        return new RpcRequest(method, Json.object(keysAndValues));
    }
}
