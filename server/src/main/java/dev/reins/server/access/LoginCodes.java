package dev.reins.server.access;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Issues and redeems login codes, which may stand on a browser's command line since each works once, within a minute.
 * A code is signed with a key that lasts as long as the server, so another process can make one and never has to send a
 * secret to a port. Any thread may use it.
 */
final class LoginCodes {
    /** Enough for a browser's first start on a slow machine. */
    private static final Duration LIFE = Duration.ofMinutes(1);

    final String key = Token.randomSecret();

    private final InstantSource clock;
    private final Set<String> used = ConcurrentHashMap.newKeySet();

    LoginCodes(InstantSource clock) {
        this.clock = clock;
    }

    static String issue(String key, Instant now) {
        String nonce = Token.randomSecret().substring(0, 12);
        return nonce + "~" + Token.ofLink(key).signedGrant(nonce, now.plus(LIFE));
    }

    boolean redeem(String code) {
        String[] parts = code.split("~", 2);
        return parts.length == 2 && Token.ofLink(key).verifies(parts[1], parts[0], clock.instant()) && used.add(code);
    }
}
