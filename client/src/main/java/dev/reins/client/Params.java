package dev.reins.client;

import dev.reins.client.host.Refusal;
import dev.reins.client.rpc.Inbound;
import org.jspecify.annotations.Nullable;

/** Reads the parameters of a request for Reins to act. One that is required and unusable is refused, never guessed. */
final class Params {
    private Params() {}

    static String text(Inbound request, String key) {
        String value = request.params().get(key).string();
        if (value == null) {
            throw new Refusal(Refusal.INVALID, request.method() + " needs \"" + key + "\" as a string");
        }
        return value;
    }

    /** An optional count. One of another type counts as missing. */
    static @Nullable Long count(Inbound request, String key) {
        return request.params().get(key).integer();
    }
}
