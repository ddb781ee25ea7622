/** A session as lines: what is finished and goes to the scrollback, what is still live, and the whole in detail. */
@NullMarked
package dev.reins.terminal.transcript;

import org.jspecify.annotations.NullMarked;
