/** Mistakes in what a person typed or configured, and the words that put them right. */
@NullMarked
package dev.reins.store.input;

import org.jspecify.annotations.NullMarked;
