/** Reads text that may hold control codes: it drops them, or follows the few that shape a command's output. */
@NullMarked
package dev.reins.terminal.output;

import org.jspecify.annotations.NullMarked;
