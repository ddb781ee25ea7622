package dev.reins.server.room;

import dev.reins.server.peer.HubLog;
import dev.reins.server.peer.ParamsGuard;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.plan.SessionRequest;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * The services and settings that all rooms of one hub use.
 *
 * @param host where the workspace finds each room's session, and a peer the workspace's
 * @param defaults for each room's session, with the hub's workspace as its {@code cwd}
 * @param guards makes the guard of each new room
 * @param ttl how long an idle room outlasts its last peer
 */
public record RoomContext(
        SessionHost host, SessionRequest defaults, Supplier<ParamsGuard> guards, Duration ttl, HubLog log) {}
