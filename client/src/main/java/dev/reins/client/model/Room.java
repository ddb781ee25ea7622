package dev.reins.client.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A room at one moment: several clients that share one session through a hub.
 *
 * @param others who else is there, in the order in which they came
 * @param driver the other peer whose turn is running, who may have left since; null in this client's turn and between turns
 * @param queue the prompts that wait in the room's own queue, next first
 * @param cwd the agent's workspace, if the hub has said it
 */
public record Room(
        String key,
        List<Peer> others,
        @Nullable Peer driver,
        List<Queued> queue,
        @Nullable String cwd) {
    /**
     * One of the clients in a room.
     *
     * @param id unique among those who are in the room now
     * @param role a label, which grants and restricts nothing
     */
    public record Peer(
            String id, @Nullable String name, @Nullable String role) {
        /** The role of a client with no person behind it. Other clients do not wait for it to answer a question. */
        public static final String HEADLESS = "headless";

        /** What to call it: its name, or else its id. */
        public String label() {
            return name == null || name.isBlank() ? id : name;
        }
    }

    /** A prompt in the room's queue. */
    public record Queued(Peer peer, String text) {}
}
