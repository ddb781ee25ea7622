/** The git worktrees that sessions work in. Each outlives its sessions until it is dropped. */
@NullMarked
package dev.reins.sessions.worktrees;

import org.jspecify.annotations.NullMarked;
