/** Records the bytes between any client and an agent as a trace, without standing in their way. */
@NullMarked
package dev.reins.diagnostics.tap;

import org.jspecify.annotations.NullMarked;
