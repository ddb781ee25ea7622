/** The terminal itself: finished lines in its own scrollback, and a live area below them. */
@NullMarked
package dev.reins.terminal.screen;

import org.jspecify.annotations.NullMarked;
