/** The commands for saved sessions. */
@NullMarked
package dev.reins.cli.sessions;

import org.jspecify.annotations.NullMarked;
