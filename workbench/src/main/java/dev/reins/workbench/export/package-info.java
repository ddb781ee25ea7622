/** A saved session as a document. */
@NullMarked
package dev.reins.workbench.export;

import org.jspecify.annotations.NullMarked;
