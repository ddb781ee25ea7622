package dev.reins.server.transport;

import java.time.Duration;

/**
 * The time limits of a connection to a peer.
 *
 * @param keepAlive the silence after which a ping or a comment is sent
 * @param stall how long a peer may take no byte, or leave a stream that it needs unopened
 */
public record PeerTimeouts(Duration keepAlive, Duration stall) {
    public static final PeerTimeouts USUAL = new PeerTimeouts(Duration.ofSeconds(10), Duration.ofSeconds(30));
}
