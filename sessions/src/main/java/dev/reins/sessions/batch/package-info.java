/** Many tasks from one file, each given to the driver in a worktree of its own, with the results kept for a rerun. */
@NullMarked
package dev.reins.sessions.batch;

import org.jspecify.annotations.NullMarked;
