/** Styled lines that are measured in cells and hold no control code. All that reaches a terminal is made of these. */
@NullMarked
package dev.reins.terminal.text;

import org.jspecify.annotations.NullMarked;
