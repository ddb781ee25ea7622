/** The chat in a terminal. It starts at {@link dev.reins.terminal.TerminalChat}. */
@NullMarked
package dev.reins.terminal;

import org.jspecify.annotations.NullMarked;
