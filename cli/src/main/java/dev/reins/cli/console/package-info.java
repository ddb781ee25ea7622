/** The standard streams and signals of a command that has no screen of its own. */
@NullMarked
package dev.reins.cli.console;

import org.jspecify.annotations.NullMarked;
