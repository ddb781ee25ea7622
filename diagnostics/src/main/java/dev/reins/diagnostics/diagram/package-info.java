/** A recording as one page with a sequence diagram. */
@NullMarked
package dev.reins.diagnostics.diagram;

import org.jspecify.annotations.NullMarked;
