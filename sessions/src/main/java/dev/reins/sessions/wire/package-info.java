/** What a window and the owner of a session say to each other over the owner's socket. */
@NullMarked
package dev.reins.sessions.wire;

import org.jspecify.annotations.NullMarked;
