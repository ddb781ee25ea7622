package dev.reins.sessions.wire;

import dev.reins.sessions.host.Face;
import dev.reins.sessions.plan.SessionRequest;
import org.jspecify.annotations.Nullable;

/**
 * Asks a host for a session.
 *
 * @param name what the session is to be listed as, which no other live one may be
 */
public record OpenRequest(
        SessionRequest request, Face face, @Nullable String name) {}
