/** Scripts that let a shell complete Reins, made from the tables of commands and flags. */
@NullMarked
package dev.reins.cli.completion;

import org.jspecify.annotations.NullMarked;
