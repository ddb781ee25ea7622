/** The state of the chat and its rules. One thread, the {@link dev.reins.terminal.chat.Loop}'s, owns all of it. */
@NullMarked
package dev.reins.terminal.chat;

import org.jspecify.annotations.NullMarked;
