package dev.reins.server;

import dev.reins.client.model.Activity;
import dev.reins.client.system.PrivateFiles;
import dev.reins.server.assets.Assets;
import dev.reins.server.gate.Access;
import dev.reins.server.gate.Admission;
import dev.reins.server.gate.Entrance;
import dev.reins.server.gate.Token;
import dev.reins.server.gate.WebServer;
import dev.reins.server.line.Log;
import dev.reins.server.listing.Listing;
import dev.reins.server.relay.Relays;
import dev.reins.server.room.Rooms;
import dev.reins.server.room.Venue;
import dev.reins.server.transport.AcpRoute;
import dev.reins.server.workspace.Workspace;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.host.Hosted;
import dev.reins.sessions.host.Roster;
import dev.reins.store.input.UsageException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A running hub. */
public final class Hub implements AutoCloseable {
    private final Terms terms;
    private final @Nullable String agentName;
    private final Token token;
    private final Switchboard switchboard;
    private final Roster roster;
    private final Workspace workspace;
    private final WebServer web;
    private final @Nullable Listing listing;

    /**
     * Starts to listen. No agent starts before a peer asks for one.
     *
     * @throws UsageException if a flag is at fault. A fault in the settings is a warning
     */
    public Hub(Workbench workbench, HubSetup setup, Log log) {
        terms = new Terms(workbench, setup, log);
        agentName = terms.check();
        token = Token.of(workbench.surroundings());
        roster = new Roster(workbench);
        switchboard = new Switchboard(
                new Relays(
                        terms::startPrivately,
                        terms::guard,
                        workbench.surroundings().masker(),
                        log),
                new Rooms(new Venue(roster, terms.wish, terms::guard, setup.roomTtl(), log)),
                setup.roomsOnly());
        workspace = new Workspace(roster, terms.wish, log);
        web = new WebServer(
                setup.exposure(),
                new Admission(
                        token, new Access.Owner(), workbench.surroundings().clock()),
                new Assets(),
                List.of(new AcpRoute(switchboard, setup.patience(), log), workspace));
        listing = setup.exposure().isLocal() ? list(web.entrance(), workbench, log) : null;
    }

    private static @Nullable Listing list(Entrance entrance, Workbench workbench, Log log) {
        try {
            return Listing.of(entrance, workbench.surroundings().folders());
        } catch (IOException e) {
            log.warning("`reins app` will not find this hub: " + PrivateFiles.cause(e) + ".");
            return null;
        }
    }

    public Entrance entrance() {
        return web.entrance();
    }

    /** Whether a window or a peer is connected, or a room is open. */
    public boolean hasVisitors() {
        return web.hasSockets() || switchboard.isInUse();
    }

    /** Whether a session of the workspace is starting, in a turn, or waiting for an answer. */
    public boolean isAtWork() {
        return roster.all().stream()
                .anyMatch(hosted -> hosted.phase() == Hosted.Phase.STARTING || hosted.activity() != Activity.IDLE);
    }

    /** The agent that the flags or the settings named at the start, if they named one that could run. */
    public @Nullable String agentName() {
        return agentName;
    }

    /** The folder in which peers work unless they name another. */
    public Path cwd() {
        return terms.workspace;
    }

    /** Where it serves the workspace. */
    public URI pageUri() {
        return web.uri().resolve("/");
    }

    /** Where it serves ACP over HTTP. */
    public URI httpUri() {
        return web.uri().resolve(AcpRoute.PATH);
    }

    /** The same place, for a WebSocket. */
    public URI socketUri() {
        return URI.create(httpUri().toString().replaceFirst("http", "ws"));
    }

    Workspace workspace() {
        return workspace;
    }

    public Token token() {
        return token;
    }

    /** Tells the peers, stops every agent, and waits until all is saved. */
    @Override
    public void close() {
        if (listing != null) {
            listing.close();
        }
        switchboard.close();
        workspace.close();
        web.close();
        roster.close();
    }
}
