/** The command line: the table of flags, parsing, and the wording of mistakes. */
@NullMarked
package dev.reins.cli.arguments;

import org.jspecify.annotations.NullMarked;
