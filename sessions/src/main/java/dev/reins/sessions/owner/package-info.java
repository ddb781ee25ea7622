/** The owner's side of a live session: it lists the session for other processes, and serves the windows that attach. */
@NullMarked
package dev.reins.sessions.owner;

import org.jspecify.annotations.NullMarked;
