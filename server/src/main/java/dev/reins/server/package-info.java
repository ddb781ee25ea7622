/** The servers: the hub, which serves an agent to peers, and the one through which another face shares a live session. */
@NullMarked
package dev.reins.server;

import org.jspecify.annotations.NullMarked;
