package dev.reins.sessions.share;

import java.net.URI;

/**
 * How to reach a shared session.
 *
 * @param origin where guests go, with no path
 * @param listening where the server listens, which differs behind a proxy or a tunnel
 * @param room the session's key at {@code /acp}
 * @param local whether the origin is a loopback address
 */
public record Invitation(URI origin, URI listening, String secret, String room, boolean local) {
    public String link() {
        return origin + "/?token=" + secret;
    }

    /** Where an ACP client joins the room, with the secret as its token. */
    public String socket() {
        return origin.toString().replaceFirst("http", "ws") + "/acp";
    }

    @Override
    public String toString() {
        return origin.toString();
    }
}
