package dev.reins.server;

import dev.reins.server.access.ListenConfig;
import dev.reins.server.transport.PeerTimeouts;
import dev.reins.sessions.plan.SessionRequest;
import java.time.Duration;

/**
 * The flags that a hub was started with.
 *
 * @param defaults the agent, the roots, and for rooms the policy and the options
 * @param peerCommands whether a peer may name stdio MCP servers
 * @param roomsOnly whether private connections are refused
 * @param roomTtl how long an idle room outlasts its last peer
 */
public record HubSetup(
        SessionRequest defaults,
        ListenConfig listen,
        boolean peerCommands,
        boolean roomsOnly,
        Duration roomTtl,
        PeerTimeouts timeouts) {
    /** The same, on a free port of this machine. */
    public HubSetup onAnyPort() {
        return new HubSetup(defaults, ListenConfig.loopback(0), peerCommands, roomsOnly, roomTtl, timeouts);
    }
}
