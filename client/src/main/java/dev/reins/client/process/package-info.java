/** Starts a program in a process group of its own, and stops it with everything that it started. */
@NullMarked
package dev.reins.client.process;

import org.jspecify.annotations.NullMarked;
