/** A connection to a peer, whatever carries it, with the messages that cross it and the check of their parameters. */
@NullMarked
package dev.reins.server.peer;

import org.jspecify.annotations.NullMarked;
