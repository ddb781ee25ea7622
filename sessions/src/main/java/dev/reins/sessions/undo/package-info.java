/** What a session's turns did to its workspace, and taking that back, for every face. */
@NullMarked
package dev.reins.sessions.undo;

import org.jspecify.annotations.NullMarked;
