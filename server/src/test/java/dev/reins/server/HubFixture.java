package dev.reins.server;

import dev.reins.client.transport.Transport;
import dev.reins.server.access.Access;
import dev.reins.server.access.ListenConfig;
import dev.reins.server.access.ServerCredential;
import dev.reins.server.access.Token;
import dev.reins.server.access.WebServer;
import dev.reins.server.assets.Assets;
import dev.reins.server.peer.HubLog;
import dev.reins.server.transport.PeerTimeouts;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.plan.AgentRef;
import dev.reins.sessions.plan.CopyMode;
import dev.reins.sessions.plan.SessionRef;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.home.Folders;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.masking.Masker;
import dev.reins.store.remote.RemoteOptions;
import dev.reins.testkit.Script;
import dev.reins.testkit.ScriptedAgent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.awaitility.Awaitility;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** A hub on a free port, with a home and a workspace of its own. */
final class HubFixture implements AutoCloseable {
    static final String TOKEN = "token-4-the-tests";

    final Path workspace;
    final Path further;
    final Path outside;
    final List<String> log = new CopyOnWriteArrayList<>();
    final HttpClient http = HttpClient.newHttpClient();
    final Map<String, String> env = new HashMap<>(Map.of("REINS_TOKEN", TOKEN));

    ListenConfig exposure = ListenConfig.loopback(0);
    PeerTimeouts timeouts = new PeerTimeouts(Duration.ofMinutes(1), Duration.ofMinutes(1));
    Duration ttl = Duration.ofMinutes(1);
    boolean peerCommands;
    boolean roomsOnly;
    Map<String, String> options = Map.of();
    String approve;
    Integer protocol;
    Workbench workbench;
    SessionRequest request;
    Hub hub;

    private final Path home;
    private final List<WebServer> guestServers = new ArrayList<>();

    static {
        Awaitility.setDefaultTimeout(Duration.ofSeconds(30));
    }

    HubFixture(Path folder) {
        try {
            home = folder.toRealPath().resolve("home");
            workspace = Files.createDirectories(home.resolveSibling("workspace"));
            further = Files.createDirectories(home.resolveSibling("further"));
            outside = Files.createDirectories(home.resolveSibling("workspace-outside"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    ScriptedAgent serve(Script... scripts) {
        ScriptedAgent agent = ScriptedAgent.playing(scripts);
        serve(agent);
        return agent;
    }

    void serve(Transport agent) {
        workbench = new Workbench(environment());
        request = new SessionRequest(
                new AgentRef.Resolved(new AgentIdentity(null, List.of("scripted"), workspace.toString()), agent),
                new SessionRef.Fresh(),
                CopyMode.NO,
                protocol,
                null,
                workspace,
                List.of(further),
                options,
                approve,
                null,
                true,
                RemoteOptions.DEFAULT);
        hub = new Hub(workbench, new HubSetup(request, exposure, peerCommands, roomsOnly, ttl, timeouts), new HubLog() {
            @Override
            public void info(String message) {
                log.add(message);
            }

            @Override
            public void warning(String message) {
                log.add(message);
            }
        });
    }

    void configure(String settings) throws IOException {
        Files.writeString(Files.createDirectories(home).resolve("config.json"), settings);
    }

    ProcessEnvironment environment() {
        env.put("REINS_HOME", home.toString());
        return new ProcessEnvironment(
                Folders.of(env, home),
                env,
                Map.of(),
                null,
                List.of(),
                true,
                Clock.systemUTC(),
                new Masker(env),
                log::add);
    }

    SocketPeer socket(String query) {
        return new SocketPeer(http.newWebSocketBuilder(), URI.create(hub.socketUri() + "?token=" + TOKEN + query));
    }

    /** A peer of the room r, which has not shaken hands. */
    SocketPeer attach(String peerId) {
        return socket("&room=r&peer_id=" + peerId);
    }

    /** A peer of the room r that has its session. */
    SocketPeer join(String peerId) {
        SocketPeer peer = attach(peerId);
        peer.open(workspace);
        return peer;
    }

    /** A window of the hub's owner. */
    PageWindow window() {
        return new PageWindow(http, hub.pageUri(), TOKEN);
    }

    /** A window that came by a shared link. As after {@code /share}, it has a server whose token opens one session. */
    PageWindow guestWindow(String session) {
        String secret = Token.randomSecret();
        Handler toWorkspace = new Handler.Abstract() {
            @Override
            public boolean handle(Request request, Response response, Callback callback) throws IOException {
                return hub.workspace().handle(request, response, callback);
            }
        };
        ServerCredential credential =
                new ServerCredential(Token.ofLink(secret), new Access.GuestAccess(session), Clock.systemUTC());
        guestServers.add(new WebServer(ListenConfig.loopback(0), credential, new Assets(), List.of(toWorkspace)));
        return new PageWindow(http, guestServers.getLast().uri(), secret);
    }

    /** A private connection on that transport. */
    TestPeer connect(String transport) {
        return transport.equals("ws") ? socket("") : new HttpPeer(http, hub.httpUri());
    }

    @Override
    public void close() {
        http.shutdownNow();
        guestServers.forEach(WebServer::close);
        if (hub != null) {
            hub.close();
        }
    }
}
