/** What every subcommand is, and what it is given. */
@NullMarked
package dev.reins.cli.command;

import org.jspecify.annotations.NullMarked;
