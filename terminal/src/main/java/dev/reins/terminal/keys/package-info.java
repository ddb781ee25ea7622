/** From the bytes that a terminal sends to keys, text and pastes. */
@NullMarked
package dev.reins.terminal.keys;

import org.jspecify.annotations.NullMarked;
