/** What every subcommand is and is given: the table of flags, their parsing, and the wording of mistakes. */
@NullMarked
package dev.reins.cli.command;

import org.jspecify.annotations.NullMarked;
