package dev.reins.server.room;

import static java.util.Objects.requireNonNull;

import dev.reins.server.peer.CloseReason;
import dev.reins.server.peer.ConnectionRefusedException;
import dev.reins.server.peer.PeerConnection;
import dev.reins.server.peer.PeerHandler;
import dev.reins.sessions.host.Face;
import dev.reins.sessions.host.LocalSession;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** The rooms of one hub, by key. Any thread may use it. */
public final class Rooms {
    private static final int MAX_ROOMS = 256;

    private final RoomContext context;

    /** A room that has ended stays until its agent has stopped, or until the next takes its key and waits for that. */
    private final Map<String, HubRoom> rooms = new ConcurrentHashMap<>();

    private final Set<HubRoom> running = ConcurrentHashMap.newKeySet();

    /** Around the workspace's sessions. Each lasts as long as its session, since it cannot be taken off. */
    private final Map<LocalSession, SharedRoom> shared = new ConcurrentHashMap<>();

    public Rooms(RoomContext context) {
        this.context = context;
    }

    public boolean isEmpty() {
        return running.isEmpty();
    }

    /** Whether an address asks for a room. */
    public static boolean isAskedFor(Map<String, List<String>> query) {
        return JoinRequest.isIn(query);
    }

    /**
     * Puts a connection in the room that its address names, which is made if there is none. The id of a live session names
     * a room around that session.
     *
     * @throws ConnectionRefusedException if the address is at fault, or a limit is reached
     */
    public synchronized PeerHandler join(Map<String, List<String>> query, PeerConnection connection) {
        JoinRequest join = JoinRequest.read(query);
        HubRoom known = rooms.get(join.room());
        PeerHandler handler = known == null ? null : known.join(join, connection);
        LocalSession live = handler == null ? context.host().find(join.room()) : null;
        if (handler != null) {
            return handler;
        } else if (live != null) {
            return sharedRoom(live).connect(query, connection);
        } else if (known == null && rooms.size() >= MAX_ROOMS) {
            throw new ConnectionRefusedException(CloseReason.FULL, "The hub has its limit of " + MAX_ROOMS + " rooms.");
        }
        HubRoom room = new HubRoom(join.room(), context, known == null ? CompletableFuture.allOf() : known.stopped);
        rooms.put(join.room(), room);
        running.add(room);
        var _ = room.stopped.thenRun(() -> {
            rooms.remove(join.room(), room);
            running.remove(room);
        });
        return requireNonNull(room.join(join, connection));
    }

    private SharedRoom sharedRoom(LocalSession live) {
        boolean open = live.status().wasOpened();
        if (!open || live.status().face() == Face.ROOM) {
            String why = open ? "That session has a room. Join it by its key." : "That session is not open yet.";
            throw new ConnectionRefusedException(CloseReason.BAD_QUERY, why);
        }
        SharedRoom room = shared.get(live);
        if (room != null) {
            return room;
        }
        SharedRoom made = new SharedRoom(live, context.host().workbench());
        made.admit();
        shared.put(live, made);
        live.afterClosing(() -> {
            shared.remove(live);
            made.dismiss("The session has been closed.");
        });
        return made;
    }

    /** Ends them all. The future completes when their agents have stopped and all is saved. */
    public CompletableFuture<Void> close(String reason) {
        shared.values().forEach(room -> room.dismiss(reason));
        List<HubRoom> all = List.copyOf(running);
        all.forEach(room -> room.end(CloseReason.SHUTDOWN, reason));
        return CompletableFuture.allOf(all.stream().map(room -> room.stopped).toArray(CompletableFuture[]::new));
    }
}
