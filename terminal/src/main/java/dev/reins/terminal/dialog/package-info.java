/** What takes the keyboard from the composer for a while: pickers, questions and confirmations. */
@NullMarked
package dev.reins.terminal.dialog;

import org.jspecify.annotations.NullMarked;
