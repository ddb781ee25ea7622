package dev.reins.server.peer;

import dev.reins.client.json.Json;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Handles what one peer sends, and the end of its connection.
 *
 * @param onMessage takes a request, a notification or a response. It may block, which holds that peer back
 * @param onEnd runs once, however the connection has ended, and does not wait. A last message may cross it
 */
public record PeerHandler(Consumer<Json> onMessage, Runnable onEnd) {
    /** Gives each new connection its handler. */
    public interface PeerHandlerFactory {
        /**
         * The handler for a connection.
         *
         * @throws ConnectionRefusedException if there is none for it
         */
        PeerHandler connect(Map<String, List<String>> query, PeerConnection connection);

        /**
         * Whether such a connection needs all its messages in one order, even where its transport has several streams.
         */
        boolean needsOneStream(Map<String, List<String>> query);
    }
}
