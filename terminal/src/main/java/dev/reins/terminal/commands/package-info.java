/** The slash commands, by subject. */
@NullMarked
package dev.reins.terminal.commands;

import org.jspecify.annotations.NullMarked;
