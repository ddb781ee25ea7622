package dev.reins.server.line;

import dev.reins.client.json.Json;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Handles what one peer sends, and the end of its connection. */
public interface PeerHandler {
    /** A request, a notification or a response. It may block, which holds that peer back. */
    void receive(Json message);

    /**
     * The connection has ended, for whatever reason. This is called once, and does not wait. A last message may cross
     * it.
     */
    void disconnected();

    static PeerHandler of(Consumer<Json> onMessage, Runnable onEnd) {
        return new PeerHandler() {
            @Override
            public void receive(Json message) {
                onMessage.accept(message);
            }

            @Override
            public void disconnected() {
                onEnd.run();
            }
        };
    }

    /** Gives each new connection its handler. */
    interface PeerHandlerFactory {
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
