package dev.reins.store.remote;

import static java.util.Objects.requireNonNullElse;

import dev.reins.agents.web.CertificateFile;
import dev.reins.agents.web.DownloadUrls;
import dev.reins.client.model.Room.Peer;
import dev.reins.client.system.Subprocess;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.UsageException;
import java.io.IOException;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The URL of a remote agent, with the room to join there. A mistake in it is a {@link UsageException}. */
public record RemoteUrl(String url, RoomSeat seat) {
    private static final String TOKEN = Subprocess.TOKEN_VARIABLE;

    /** A room's key, and who to be in it. Without a key the connection is private. */
    public record RoomSeat(
            @Nullable String room,
            @Nullable String peerId,
            @Nullable String peerName,
            @Nullable String role) {
        public static final RoomSeat NONE = new RoomSeat(null, null, null, null);

        public boolean isEmpty() {
            return room == null && peerId == null && peerName == null && role == null;
        }
    }

    /** For a URL on the command line, which alone gets {@code REINS_TOKEN}: under TLS, or else on loopback. */
    public RemoteAgent withToken(ProcessEnvironment environment) {
        RemoteAgent agent = withHeaders(Map.of(), environment);
        String token = environment.env().getOrDefault(TOKEN, "").strip();
        if (token.isEmpty() || hasCredentials(agent)) {
            return agent;
        } else if (!isSecure(agent) && !DownloadUrls.isLoopback(agent.uri())) {
            environment.warn(TOKEN + " is not sent to " + agent + ", because that URL has no TLS.");
            return agent;
        }
        environment.masker().remember(token);
        try {
            return agent.withHeader("Authorization", "Bearer " + token);
        } catch (IllegalArgumentException e) {
            throw new UsageException(TOKEN + " has a character that HTTP forbids.");
        }
    }

    /** For a URL in the settings, which name their own secrets. */
    public RemoteAgent withHeaders(Map<String, String> headers, ProcessEnvironment environment) {
        try {
            RemoteAgent agent = withRoom(RemoteAgent.at(url), environment);
            if (environment.offline() && !DownloadUrls.isLoopback(agent.uri())) {
                throw new UsageException("--offline allows a URL on this machine only, and " + agent + " is not.");
            }
            for (Map.Entry<String, String> header : headers.entrySet()) {
                agent = agent.withHeader(header.getKey(), header.getValue());
            }
            String certificates = environment.env().getOrDefault(CertificateFile.VARIABLE, "");
            boolean ownTrust = isSecure(agent) && !certificates.isBlank();
            return ownTrust ? agent.withTls(new CertificateFile(certificates).alone()) : agent;
        } catch (IOException e) {
            throw new UsageException(e.getMessage() + ".");
        } catch (IllegalArgumentException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
    }

    /** A URL with a query of its own is used as it is. A token alone does not count, since a hub prints its URL with one. */
    private RemoteAgent withRoom(RemoteAgent agent, ProcessEnvironment environment) {
        if (!requireNonNullElse(agent.uri().getRawQuery(), "").matches("(token=[^&]*)?")) {
            if (!seat.isEmpty()) {
                environment.warn(
                        "The URL has a query, so it is used as it is, without the room and peer given beside it.");
            }
            return agent;
        } else if (seat.room() == null) {
            if (!seat.isEmpty()) {
                throw new UsageException("--peer-id, --peer-name and --role are for a room. Name one with --room.");
            }
            return agent;
        }
        String random = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
        String id = requireNonNullElse(seat.peerId(), "reins-" + random);
        return agent.withRoom(seat.room(), new Peer(id, seat.peerName(), seat.role()));
    }

    private boolean hasCredentials(RemoteAgent agent) {
        return url.matches("[^/]*//[^/?#]*@.*")
                || requireNonNullElse(agent.uri().getRawQuery(), "").matches("(.*&)?token=.*");
    }

    private static boolean isSecure(RemoteAgent agent) {
        return agent.uri().getScheme().matches("wss|https");
    }

    /** Whether the user has a token, which a URL that is not on the command line will not get. */
    public static boolean hasToken(ProcessEnvironment environment) {
        return !environment.env().getOrDefault(TOKEN, "").isBlank();
    }

    /** The URL as a session keeps it: without its token, user and password. */
    public String withoutCredentials() {
        return url.strip()
                .replaceFirst("#.*", "")
                .replaceFirst("//[^/?]*@", "//")
                .replaceAll("(?<=[?&])token=[^&]*&?", "")
                .replaceFirst("[?&]$", "");
    }

    /** A URL without credentials and query. */
    public static String forDisplay(String url) {
        return url.replaceFirst("[?#].*", "").replaceFirst("//[^/]*@", "//");
    }

    @Override
    public String toString() {
        return forDisplay(url);
    }
}
