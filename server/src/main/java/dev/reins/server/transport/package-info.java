/** Carries the peers' connections over WebSocket and Streamable HTTP. */
@NullMarked
package dev.reins.server.transport;

import org.jspecify.annotations.NullMarked;
