/** The commands for sessions that outlive a window: starting them, watching them, and coming back to them. */
@NullMarked
package dev.reins.cli.live;

import org.jspecify.annotations.NullMarked;
