/** The one thread that owns the state of the chat or of the inspector. */
@NullMarked
package dev.reins.terminal.loop;

import org.jspecify.annotations.NullMarked;
