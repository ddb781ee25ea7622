/** How the work of tools looks: calls, diffs, structured values and the output of commands. */
@NullMarked
package dev.reins.terminal.tools;

import org.jspecify.annotations.NullMarked;
