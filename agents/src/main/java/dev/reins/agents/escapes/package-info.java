/** Tells the text in a program's output from the escape sequences that were meant for a terminal. */
@NullMarked
package dev.reins.agents.escapes;

import org.jspecify.annotations.NullMarked;
