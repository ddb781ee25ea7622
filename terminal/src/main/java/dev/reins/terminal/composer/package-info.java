/** Typing: the editor of any input field, and the chat's draft with its history. */
@NullMarked
package dev.reins.terminal.composer;

import org.jspecify.annotations.NullMarked;
