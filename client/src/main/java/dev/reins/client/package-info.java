/**
 * Connects to a coding agent and runs sessions on it. Start at {@link dev.reins.client.AcpClient}.
 *
 * <p>Every type here is safe to use from any thread, listeners included.
 */
@NullMarked
package dev.reins.client;

import org.jspecify.annotations.NullMarked;
