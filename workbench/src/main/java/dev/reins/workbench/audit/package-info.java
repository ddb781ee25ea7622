/** The audit trail of a saved session, and its lines for a terminal. */
@NullMarked
package dev.reins.workbench.audit;

import org.jspecify.annotations.NullMarked;
