/** The commands that the settings name for the end of a turn, and for a question that waits. */
@NullMarked
package dev.reins.sessions.hooks;

import org.jspecify.annotations.NullMarked;
