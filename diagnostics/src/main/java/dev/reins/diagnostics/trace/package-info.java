/** Records the bytes between any client and an agent as a trace, and redacts a recording for strangers. */
@NullMarked
package dev.reins.diagnostics.trace;

import org.jspecify.annotations.NullMarked;
