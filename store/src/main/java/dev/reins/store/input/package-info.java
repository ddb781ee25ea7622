/** Reading and normalising what a person typed or configured, and reporting mistakes in it. */
@NullMarked
package dev.reins.store.input;

import org.jspecify.annotations.NullMarked;
