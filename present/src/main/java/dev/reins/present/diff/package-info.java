/** What a tool says that it changed, as a diff to read. */
@NullMarked
package dev.reins.present.diff;

import org.jspecify.annotations.NullMarked;
