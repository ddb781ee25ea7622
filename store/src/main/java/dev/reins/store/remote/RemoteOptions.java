package dev.reins.store.remote;

import dev.reins.client.model.Room.Peer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked for that matters only if the agent turns out to be remote.
 *
 * @param localWorkspace whether it works on this machine's files all the same
 * @param headless whether there is no person here
 */
public record RemoteOptions(RemoteUrl.RoomSeat seat, boolean localWorkspace, boolean headless) {
    public static final RemoteOptions USUAL = new RemoteOptions(RemoteUrl.RoomSeat.NONE, false, false);

    public RemoteOptions unattended() {
        return new RemoteOptions(seat, localWorkspace, true);
    }

    /** This with a room, unless it names one. */
    public RemoteOptions orIn(@Nullable String room) {
        return seat.room() != null
                ? this
                : new RemoteOptions(
                        new RemoteUrl.RoomSeat(room, seat.peerId(), seat.peerName(), seat.role()),
                        localWorkspace,
                        headless);
    }

    /** Where to go. In a room, a peer has its user's name and says if it is headless, unless told otherwise. */
    public RemoteUrl at(String url, Map<String, String> env) {
        if (seat.room() == null) {
            return new RemoteUrl(url, seat);
        }
        String user = env.getOrDefault("USER", System.getProperty("user.name", ""));
        boolean named = seat.peerName() != null || seat.peerId() != null || user.isBlank();
        return new RemoteUrl(
                url,
                new RemoteUrl.RoomSeat(
                        seat.room(),
                        seat.peerId(),
                        named ? seat.peerName() : user,
                        seat.role() == null && headless ? Peer.HEADLESS : seat.role()));
    }
}
