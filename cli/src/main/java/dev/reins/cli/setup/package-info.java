/** The commands for settings and secrets. */
@NullMarked
package dev.reins.cli.setup;

import org.jspecify.annotations.NullMarked;
