package dev.reins.client.host;

import dev.reins.client.conventions.RpcException;
import dev.reins.client.rpc.InboundRequest;

/** Reads the parameters of a request for Reins to act. One that is required and unusable is refused, never guessed. */
public final class RequestParams {
    private RequestParams() {}

    public static String text(InboundRequest request, String key) {
        String value = request.params().get(key).string();
        if (value == null) {
            throw RpcException.invalidParams(request.method() + " needs \"" + key + "\" as a string");
        }
        return value;
    }
}
