/** The commands that show what a session changed, take that back, or bring it over from a worktree. */
@NullMarked
package dev.reins.cli.changes;

import org.jspecify.annotations.NullMarked;
