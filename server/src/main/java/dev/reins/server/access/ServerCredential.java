package dev.reins.server.access;

import java.time.InstantSource;

/**
 * A server's token, with the access that it grants. A server has just one: a hub's is its owner's, and a shared session
 * has a server of its own.
 *
 * @param clock by which browser tokens and codes expire
 */
public record ServerCredential(Token token, Access access, InstantSource clock) {}
