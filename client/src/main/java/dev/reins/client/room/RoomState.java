package dev.reins.client.room;

import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.model.Room;
import dev.reins.client.model.Room.Peer;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tracks a room's peers, the peer whose turn it is and its queue, from its notifications. The client's lock guards it. */
public final class RoomState {
    private final Map<String, Peer> others = new LinkedHashMap<>();
    private final Map<String, Room.Queued> queue = new LinkedHashMap<>();
    private String key;
    private @Nullable String selfId;
    private @Nullable Peer driver;
    private @Nullable String cwd;

    public RoomState(String key, @Nullable Peer self) {
        this.key = key;
        this.selfId = self == null ? null : self.id();
    }

    public void apply(RoomFrame frame) {
        key = key.isEmpty() ? frame.room() : key;
        Peer peer = frame.peer();
        switch (frame.name()) {
            case RoomMethods.SESSION_CONTEXT -> cwd = frame.textOrNull("cwd");
            case RoomMethods.PEER_JOINED -> {
                if (!isSelf(peer.id())) {
                    others.put(peer.id(), peer);
                }
            }
            case RoomMethods.PEER_LEFT -> others.remove(peer.id());
            case RoomMethods.TURN_STARTED -> started(peer, frame);
            case RoomMethods.TURN_COMPLETE -> driver = null;
            case RoomMethods.QUEUE_ITEM_ADDED ->
                queue.put(frame.text("queueItemId"), new Room.Queued(peer, frame.text("text")));
            case RoomMethods.QUEUE_ITEM_SUBMITTED, RoomMethods.QUEUE_ITEM_REMOVED, RoomMethods.QUEUE_ITEM_COMPLETED ->
                queue.remove(frame.text("queueItemId"));
            default -> {}
        }
    }

    /** A room runs its queue in order, and before any other prompt. So what a turn passes over is from before a restart. */
    private void started(Peer peer, RoomFrame frame) {
        driver = isSelf(peer.id()) ? null : peer;
        Iterator<Room.Queued> waiting = queue.values().iterator();
        boolean steered = frame.params().get("supersedesTurnId").hasValue();
        while (!steered && waiting.hasNext() && !waiting.next().peer().id().equals(peer.id())) {
            waiting.remove();
        }
    }

    /** For a room that is idle, in which nothing can be waiting. */
    public void forgetQueue() {
        queue.clear();
    }

    /** A client whose URL names no peer learns its own id when the room announces a turn of its own. */
    public boolean couldBeSelf(String peerId) {
        return selfId == null && !others.containsKey(peerId);
    }

    public void identify(String peerId) {
        selfId = peerId;
    }

    public boolean isSelf(String peerId) {
        return peerId.equals(selfId);
    }

    public String label(String peerId) {
        Peer peer = others.get(peerId);
        return label(peer != null ? peer : new Peer(peerId, null, null));
    }

    public static String label(Peer peer) {
        return peer.id().equals("hub:host") ? "The hub" : peer.label();
    }

    public boolean isOthersTurn() {
        return driver != null;
    }

    /** Whether a person is there, or the peer whose turn it is. */
    public boolean othersMayAnswer() {
        return (driver != null && others.containsKey(driver.id()))
                || others.values().stream().anyMatch(peer -> !Peer.HEADLESS.equals(peer.role()));
    }

    public boolean isQueued(String itemId) {
        return queue.containsKey(itemId);
    }

    public Room snapshot() {
        return new Room(key, List.copyOf(others.values()), driver, List.copyOf(queue.values()), cwd);
    }
}
