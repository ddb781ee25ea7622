package dev.reins.server.access;

import java.net.URI;
import java.time.Instant;

/** The address of a server's page, with the secret key that signs its {@link LoginCodes}. */
public record PageAddress(URI page, String key) {
    /** An address that lets one browser in, within a minute. */
    public String oneTimeLink(Instant now) {
        return page + "?code=" + LoginCodes.issue(key, now);
    }

    @Override
    public String toString() {
        return page.toString();
    }
}
