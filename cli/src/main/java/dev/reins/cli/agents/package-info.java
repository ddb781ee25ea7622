/** The commands that find agents and sign in to them. */
@NullMarked
package dev.reins.cli.agents;

import org.jspecify.annotations.NullMarked;
