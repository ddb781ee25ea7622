package dev.reins.server.room;

import static java.util.Objects.requireNonNull;

import dev.reins.server.line.CloseReason;
import dev.reins.server.line.ConnectionRefusedException;
import dev.reins.server.line.PeerConnection;
import dev.reins.server.line.PeerHandler;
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

    private final Venue venue;

    /** A room that has ended stays until its agent has stopped, or until the next takes its key and waits for that. */
    private final Map<String, Room> rooms = new ConcurrentHashMap<>();

    private final Set<Room> running = ConcurrentHashMap.newKeySet();

    /** Around the workspace's sessions. Each lasts as long as its session, since it cannot be taken off. */
    private final Map<LocalSession, SharedRoom> lent = new ConcurrentHashMap<>();

    public Rooms(Venue venue) {
        this.venue = venue;
    }

    public boolean isEmpty() {
        return running.isEmpty();
    }

    /** Whether an address asks for a room. */
    public static boolean isAskedFor(Map<String, List<String>> query) {
        return Ticket.isIn(query);
    }

    /**
     * Puts a line in the room that its address names, which is made if there is none. The id of a live session names
     * a room around that session.
     *
     * @throws ConnectionRefusedException if the address is at fault, or a limit is reached
     */
    public synchronized PeerHandler join(Map<String, List<String>> query, PeerConnection line) {
        Ticket ticket = Ticket.read(query);
        Room known = rooms.get(ticket.room());
        PeerHandler party = known == null ? null : known.join(ticket, line);
        LocalSession live = party == null ? venue.host().find(ticket.room()) : null;
        if (party != null) {
            return party;
        } else if (live != null) {
            return around(live).connect(query, line);
        } else if (known == null && rooms.size() >= MAX_ROOMS) {
            throw new ConnectionRefusedException(CloseReason.FULL, "The hub has its limit of " + MAX_ROOMS + " rooms.");
        }
        Room room = new Room(ticket.room(), venue, known == null ? CompletableFuture.allOf() : known.stopped);
        rooms.put(ticket.room(), room);
        running.add(room);
        var _ = room.stopped.thenRun(() -> {
            rooms.remove(ticket.room(), room);
            running.remove(room);
        });
        return requireNonNull(room.join(ticket, line));
    }

    private SharedRoom around(LocalSession live) {
        boolean open = live.status().wasOpened();
        if (!open || live.status().face() == Face.ROOM) {
            throw new ConnectionRefusedException(
                    CloseReason.BAD_QUERY,
                    !open ? "That session is not open yet." : "That session has a room. Join it by its key.");
        }
        SharedRoom room = lent.get(live);
        if (room == null) {
            SharedRoom made = new SharedRoom(live, venue.workbench());
            made.admit();
            lent.put(live, made);
            live.afterClosing(() -> {
                lent.remove(live);
                made.dismiss("The session has been closed.");
            });
            return made;
        }
        return room;
    }

    /** Ends them all. The future completes when their agents have stopped and all is saved. */
    public CompletableFuture<Void> close(String reason) {
        lent.values().forEach(room -> room.dismiss(reason));
        List<Room> all = List.copyOf(running);
        all.forEach(room -> room.end(CloseReason.SHUTDOWN, reason));
        return CompletableFuture.allOf(all.stream().map(room -> room.stopped).toArray(CompletableFuture[]::new));
    }
}
