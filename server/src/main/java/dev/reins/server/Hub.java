package dev.reins.server;

import dev.reins.client.model.Activity;
import dev.reins.client.system.PrivateFiles;
import dev.reins.server.access.Access;
import dev.reins.server.access.PageAddress;
import dev.reins.server.access.ServerCredential;
import dev.reins.server.access.Token;
import dev.reins.server.access.WebServer;
import dev.reins.server.assets.Assets;
import dev.reins.server.peer.HubLog;
import dev.reins.server.room.RoomContext;
import dev.reins.server.room.Rooms;
import dev.reins.server.transport.AcpRoute;
import dev.reins.server.workspace.WorkspaceRoute;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.host.Face;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.owner.SessionServer;
import dev.reins.store.input.UsageException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A running hub: the web server with its routes, and the sessions and agents behind them. */
public final class Hub implements AutoCloseable {
    private final HubPolicy policy;
    private final @Nullable String agentName;
    private final Token token;
    private final PeerRouter router;
    private final SessionHost host;
    private final WorkspaceRoute workspace;
    private final WebServer web;
    private final @Nullable SessionServer sessions;
    private final @Nullable HubRegistration registration;

    /**
     * Starts to listen. No agent starts before a peer asks for one.
     *
     * @throws UsageException if a flag is at fault. A fault in the settings is a warning
     */
    public Hub(Workbench workbench, HubSetup setup, HubLog log) {
        policy = new HubPolicy(workbench, setup, log);
        agentName = policy.check();
        token = Token.of(workbench.environment());
        host = new SessionHost(workbench, Face.PAGE, builder -> builder);
        Rooms rooms = new Rooms(new RoomContext(host, policy.defaults, policy::guard, setup.roomTtl(), log));
        router = new PeerRouter(policy, rooms);
        workspace = new WorkspaceRoute(host, policy.defaults, log);
        var credential = new ServerCredential(token, new Access.OwnerAccess(), workbench.clock());
        AcpRoute acp = new AcpRoute(router, setup.timeouts(), log);
        web = new WebServer(setup.listen(), credential, new Assets(), List.of(acp, workspace));
        sessions = SessionServer.start(host, workspace::hasWindows);
        if (sessions != null) {
            workspace.onWindowsChanged(sessions::windowsChanged);
        }
        registration = setup.listen().isLocal() ? register(web.pageAddress(), workbench, log) : null;
    }

    private static @Nullable HubRegistration register(PageAddress pageAddress, Workbench workbench, HubLog log) {
        try {
            return HubRegistration.of(pageAddress, workbench.folders());
        } catch (IOException e) {
            log.warning("`reins app` will not find this hub: " + PrivateFiles.cause(e) + ".");
            return null;
        }
    }

    public PageAddress pageAddress() {
        return web.pageAddress();
    }

    /** Whether a window or a peer is connected, or a room is open. */
    public boolean hasVisitors() {
        return web.hasSockets() || router.isInUse() || (sessions != null && sessions.hasWindows());
    }

    /** Whether a session of the workspace is starting, in a turn, or waiting for an answer. */
    public boolean isAtWork() {
        return host.sessions().stream()
                .map(SessionController::status)
                .anyMatch(status -> status.working() || status.activity() != Activity.IDLE);
    }

    /** The agent that the flags or the settings named at the start, if they named one that could run. */
    public @Nullable String agentName() {
        return agentName;
    }

    /** The folder in which peers work unless they name another. */
    public Path cwd() {
        return policy.workspace;
    }

    /** Where it serves the workspace. */
    public URI pageUri() {
        return pageAddress().page();
    }

    /** Where it serves ACP over HTTP. */
    public URI httpUri() {
        return web.uri().resolve(AcpRoute.PATH);
    }

    /** The same place, for a WebSocket. */
    public URI socketUri() {
        return URI.create(httpUri().toString().replaceFirst("http", "ws"));
    }

    WorkspaceRoute workspace() {
        return workspace;
    }

    public Token token() {
        return token;
    }

    /** Tells the peers, stops every agent, and waits until all is saved. */
    @Override
    public void close() {
        if (registration != null) {
            registration.close();
        }
        router.close();
        workspace.close();
        web.close();
        try (sessions) {
            host.close();
        }
    }
}
