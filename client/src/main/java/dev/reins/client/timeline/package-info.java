/**
 * Turns a session's traffic into its state and events. It does no I/O and reads no clock, so a live session and its
 * journal give the same state. Nothing here is thread-safe: the client's lock owns a live timeline.
 */
@NullMarked
package dev.reins.client.timeline;

import org.jspecify.annotations.NullMarked;
