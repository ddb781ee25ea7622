/** A peer for the interop tests that shares no code with Reins. */
@NullMarked
package dev.reins.interop;

import org.jspecify.annotations.NullMarked;
