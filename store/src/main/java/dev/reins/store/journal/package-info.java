/** The JSON Lines files that hold a session's or a connection's traffic. {@code docs/journal.md} gives their format. */
@NullMarked
package dev.reins.store.journal;

import org.jspecify.annotations.NullMarked;
