/** Small programs on the library. Each takes the command that starts an agent, and works in the current folder. */
@NullMarked
package dev.reins.examples;

import org.jspecify.annotations.NullMarked;
