/** The commands that look into an agent, its frames or the machine: check, doctor, inspect, tee and trace. */
@NullMarked
package dev.reins.cli.diagnostics;

import org.jspecify.annotations.NullMarked;
