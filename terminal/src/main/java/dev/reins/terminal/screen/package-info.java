/** The terminal itself, with finished lines in its scrollback and a live area below, and the thread that draws on it. */
@NullMarked
package dev.reins.terminal.screen;

import org.jspecify.annotations.NullMarked;
