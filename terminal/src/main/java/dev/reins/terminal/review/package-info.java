/** The dialogs in which a session's changes are reviewed and committed. */
@NullMarked
package dev.reins.terminal.review;

import org.jspecify.annotations.NullMarked;
