/**
 * Markdown as styled lines, while it streams. commonmark parses it a few lines at a time, behind a short made-up text that
 * reopens the blocks that were open, so no line is parsed more than a few times however long its block is.
 */
@NullMarked
package dev.reins.terminal.markdown;

import org.jspecify.annotations.NullMarked;
