package dev.reins.server;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.server.access.Access;
import dev.reins.server.access.ListenConfig;
import dev.reins.server.access.ServerCredential;
import dev.reins.server.access.Tls;
import dev.reins.server.access.Token;
import dev.reins.server.access.WebServer;
import dev.reins.server.assets.Assets;
import dev.reins.server.room.SharedRoom;
import dev.reins.server.transport.AcpRoute;
import dev.reins.server.transport.PeerTimeouts;
import dev.reins.server.workspace.WorkspaceRoute;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.host.LocalSession;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.share.Invitation;
import dev.reins.sessions.share.Share;
import dev.reins.sessions.share.ShareAddress;
import dev.reins.store.input.UsageException;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Serves one session on a port of its own. That server knows no owner's token and starts no agent, and stopping it ends
 * every connection and browser token of its guests. Its lock guards it.
 */
public final class SharedSession implements Share {
    /** 132 bits. Each further character makes the QR code larger. */
    private static final int SECRET_CHARS = 22;

    private final Workbench workbench;
    private final SessionHost host;
    private final LocalSession session;

    /** What {@link #stop} has to do, in this order. */
    private final Deque<Runnable> cleanup = new ArrayDeque<>();

    /** It outlasts a stop, since a room cannot be taken off a session. */
    private @Nullable SharedRoom room;

    private boolean closed;

    public SharedSession(SessionHost host, String sessionId) {
        this.host = host;
        this.workbench = host.workbench();
        this.session = requireNonNull(host.find(sessionId));
    }

    @Override
    public synchronized Invitation start(ShareAddress address) {
        if (closed || !cleanup.isEmpty()) {
            throw new UsageException(closed ? "The session has been closed." : "The session is shared already.");
        }
        try {
            return serve(address.origin(), listenConfig(address));
        } catch (RuntimeException e) {
            stop();
            throw e;
        }
    }

    private Invitation serve(@Nullable URI named, ListenConfig config) {
        String secret = Token.randomSecret().substring(0, SECRET_CHARS);
        workbench.masker().remember(secret);
        SharedRoom guests = room != null ? room : new SharedRoom(session, workbench);
        room = guests;
        guests.admit();
        WorkspaceRoute workspace = new WorkspaceRoute(host, session.plan().requestAnother(), workbench::warn);
        cleanup.push(workspace::close);
        var guest = new Access.GuestAccess(session.id());
        var credential = new ServerCredential(Token.ofLink(secret), guest, workbench.clock());
        AcpRoute acp = new AcpRoute(guests, PeerTimeouts.USUAL, workbench::warn);
        WebServer web =
                new WebServer(config, credential, new Assets(), List.of(new RoomFilter(guests), acp, workspace));
        cleanup.push(web::close);
        cleanup.push(() -> workspace.dismiss(closed ? "It was closed." : "Its owner stopped sharing it."));
        cleanup.push(() -> guests.dismiss(SharedRoom.NOT_SHARED));
        URI origin = requireNonNullElse(named, web.uri());
        return new Invitation(origin, web.uri(), secret, guests.key(), ListenConfig.isLoopback(origin.getHost()));
    }

    private static ListenConfig listenConfig(ShareAddress address) {
        String listen = requireNonNullElse(address.listen(), ListenConfig.LOOPBACK);
        Tls tls = address.certificate() == null ? null : new Tls(address.certificate(), requireNonNull(address.key()));
        URI origin = address.origin();
        boolean secure = origin != null && origin.getScheme().equals("https");
        if (origin != null && !secure && !ListenConfig.isLoopback(origin.getHost())) {
            throw new UsageException(
                    "A link to " + origin + " would send its secret and the conversation in the clear. Use https.");
        }
        boolean proxied = address.proxied() || (secure && ListenConfig.isLoopback(listen));
        List<String> hosts = origin == null ? List.of() : List.of(origin.getHost());
        List<String> origins = origin == null ? List.of() : List.of(origin.toString());
        ListenConfig config = new ListenConfig(listen, address.port(), tls, proxied, hosts, origins);
        if (origin == null && (address.proxied() || listen.matches("[\\[\\]0.:]+"))) {
            throw new UsageException("Give the address for the link too, as in /share https://box.example.com.");
        }
        return config;
    }

    @Override
    public synchronized void stop() {
        while (!cleanup.isEmpty()) {
            cleanup.pop().run();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        stop();
    }
}
