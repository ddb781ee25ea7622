/** The entry point of the {@code reins} command, and its table of subcommands. */
@NullMarked
package dev.reins.cli;

import org.jspecify.annotations.NullMarked;
