package dev.reins.client;

import static java.util.Objects.requireNonNull;

import dev.reins.client.failure.MethodException;
import dev.reins.client.json.Json;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A method of the application's own, which the agent may call as a request or as a notification.
 *
 * @param name such as {@code _acme/deploy}. ACP keeps names without a leading underscore for itself, so {@code
 *     custom/greet} is served as {@code _custom/greet} too
 * @param description what the agent is told of it in the handshake: an object, as a rule with {@code description} and
 *     {@code params}
 */
public record ClientMethod(String name, Json description, Handler handler) {
    private static final Pattern WORD = Pattern.compile("(?U)_?[^_\\s\\p{C}][^\\s\\p{C}]*");
    private static final Pattern RESERVED =
            Pattern.compile("initialize|authenticate|logout|rpc\\..*|_?(reins|session)/.*"
                    + "|(\\$|auth|document|elicitation|fs|mcp|nes|providers|terminal|tool_call)/.*");

    /** Does a method's work. */
    @FunctionalInterface
    public interface Handler {
        /**
         * Runs on a thread of its own, so it may block and call the client. Requests run side by side, and notifications
         * in their order. A request's is interrupted when the agent withdraws it or the connection ends.
         *
         * @param params as the agent sent them, or an empty object
         * @return the result, where null stands for an empty object
         * @throws Exception to answer with its message and the error -32603, or a {@link MethodException}'s own code
         */
        @Nullable
        Json handle(Json params) throws Exception;
    }

    /**
     * Checks the name.
     *
     * @throws IllegalArgumentException if it is not one word, or belongs to ACP or to Reins
     */
    public ClientMethod {
        requireNonNull(handler);
        if (!WORD.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    Json.of(name) + " is no name for a method: use one word, such as _acme/deploy");
        } else if (RESERVED.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "The name " + name + " is reserved: use a prefix of your own, as in _acme/deploy");
        } else if (!description.isObject()) {
            throw new IllegalArgumentException("The description of " + name + " must be a JSON object");
        }
    }

    /** The name with the leading underscore that ACP asks for. */
    public String acpName() {
        return name.startsWith("_") ? name : "_" + name;
    }
}
