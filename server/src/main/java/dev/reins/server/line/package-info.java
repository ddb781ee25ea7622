/** A connection to a peer, whatever carries it, and the messages that cross it. */
@NullMarked
package dev.reins.server.line;

import org.jspecify.annotations.NullMarked;
