/** A saved session as a document. */
@NullMarked
package dev.reins.present.export;

import org.jspecify.annotations.NullMarked;
