/** A window's side of a live session: it starts a host or attaches to an owner, and drives the session over the socket. */
@NullMarked
package dev.reins.sessions.window;

import org.jspecify.annotations.NullMarked;
