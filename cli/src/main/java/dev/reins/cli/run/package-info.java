/** {@code reins run}: one turn, headless. */
@NullMarked
package dev.reins.cli.run;

import org.jspecify.annotations.NullMarked;
