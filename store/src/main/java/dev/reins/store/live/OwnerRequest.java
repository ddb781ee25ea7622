package dev.reins.store.live;

import dev.reins.client.system.Threads;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.time.Duration;

/**
 * What a connection to an {@link Owner} is for. It begins with one of these words and a session's id, each as
 * {@link DataOutputStream#writeUTF} writes it. That opening, and all of {@link #STOP} and {@link #RELEASE}, are the same in every
 * release, so that an upgraded Reins can still end an older host.
 */
public enum OwnerRequest {
    /** Attaches a window to the session, in the owner's {@link Owner#protocol}. */
    ATTACH,
    /** The same for a session that the host is to open. The id is empty. */
    OPEN,
    /** Cancels the session's turn, and closes it. */
    STOP,
    /** Closes the session if it has no work, no question and no window. */
    RELEASE;

    private static final Duration TIME_LIMIT = Duration.ofSeconds(30);

    /** Connects, and sends the opening. */
    public SocketChannel connect(Owner owner, String sessionId) throws IOException {
        SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(owner.socket()));
        try {
            DataOutputStream out = new DataOutputStream(Channels.newOutputStream(channel));
            out.writeUTF(name());
            out.writeUTF(sessionId);
            return channel;
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    /**
     * Sends a {@link #STOP} or a {@link #RELEASE}. The owner hangs up when that is done, or by ending.
     *
     * @return false if it could not be reached, or did not hang up in time
     */
    public boolean send(LiveEntry session) {
        try (SocketChannel channel = connect(session.owner(), session.key())) {
            Thread reader = Threads.daemon("reins-owner-request", () -> {
                try {
                    var _ = Channels.newInputStream(channel).read();
                } catch (IOException ended) {
                    // The owner has gone, or the time is up.
                }
            });
            return Threads.join(reader, TIME_LIMIT);
        } catch (IOException e) {
            return false;
        }
    }
}
