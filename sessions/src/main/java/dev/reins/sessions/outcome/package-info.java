/** How a prompt's work ends for those who do not watch it: its limits, its result and its exit code. */
@NullMarked
package dev.reins.sessions.outcome;

import org.jspecify.annotations.NullMarked;
