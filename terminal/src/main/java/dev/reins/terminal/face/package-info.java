/** The two ways to use the chat: with a live area and keys, or line by line. */
@NullMarked
package dev.reins.terminal.face;

import org.jspecify.annotations.NullMarked;
