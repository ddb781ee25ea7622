package dev.reins.server.line;

import dev.reins.client.json.Json;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What a peer is connected to. */
public interface Party {
    /** A request, a notification or a response. It may block, which holds that peer back. */
    void receive(Json message);

    /** The line has ended, for whatever reason. This is called once, and does not wait. A last message may cross it. */
    void gone();

    static Party of(Consumer<Json> onMessage, Runnable onEnd) {
        return new Party() {
            @Override
            public void receive(Json message) {
                onMessage.accept(message);
            }

            @Override
            public void gone() {
                onEnd.run();
            }
        };
    }

    /** Finds the party for each new line. */
    interface Finder {
        /**
         * The party for a line.
         *
         * @throws Refusal if there is none for it
         */
        Party connect(Map<String, List<String>> query, Line line);

        /** Whether such a line needs all its messages in one order, even where its transport has several streams. */
        boolean needsOneStream(Map<String, List<String>> query);
    }
}
