/** Puts a remote agent or a room on stdio, for an editor. */
@NullMarked
package dev.reins.sessions.bridge;

import org.jspecify.annotations.NullMarked;
