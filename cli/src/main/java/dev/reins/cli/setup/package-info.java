/** The commands for settings and secrets, and the check of a machine. */
@NullMarked
package dev.reins.cli.setup;

import org.jspecify.annotations.NullMarked;
