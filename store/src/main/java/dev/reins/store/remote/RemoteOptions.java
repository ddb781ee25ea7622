package dev.reins.store.remote;

import dev.reins.client.model.Room.Peer;
import dev.reins.store.remote.RemoteUrl.RoomSeat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The options that apply only to an agent at a URL.
 *
 * @param localWorkspace whether it works on this machine's files all the same
 * @param headless whether there is no person here
 */
public record RemoteOptions(RoomSeat seat, boolean localWorkspace, boolean headless) {
    public static final RemoteOptions DEFAULT = new RemoteOptions(RoomSeat.NONE, false, false);

    public RemoteOptions asHeadless() {
        return new RemoteOptions(seat, localWorkspace, true);
    }

    /** These options with a room, unless they name one. */
    public RemoteOptions withDefaultRoom(@Nullable String room) {
        RoomSeat inRoom = new RoomSeat(room, seat.peerId(), seat.peerName(), seat.role());
        return seat.room() != null ? this : new RemoteOptions(inRoom, localWorkspace, headless);
    }

    /** The URL with this seat. In a room, a peer has its user's name and says if it is headless, unless told otherwise. */
    public RemoteUrl urlFor(String url, Map<String, String> env) {
        if (seat.room() == null) {
            return new RemoteUrl(url, seat);
        }
        String user = env.getOrDefault("USER", System.getProperty("user.name", ""));
        boolean named = seat.peerName() != null || seat.peerId() != null || user.isBlank();
        String role = seat.role() == null && headless ? Peer.HEADLESS : seat.role();
        return new RemoteUrl(url, new RoomSeat(seat.room(), seat.peerId(), named ? seat.peerName() : user, role));
    }
}
