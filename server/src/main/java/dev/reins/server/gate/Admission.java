package dev.reins.server.gate;

import java.time.InstantSource;

/**
 * The secret of a server, and what it is good for. A server has just one: a hub's is its owner's, and a shared session
 * has a server of its own.
 *
 * @param clock by which browser tokens and codes expire
 */
public record Admission(Token token, Access access, InstantSource clock) {}
