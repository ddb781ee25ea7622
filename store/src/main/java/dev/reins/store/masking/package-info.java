/** Keeps secrets out of journals, traces and logs. */
@NullMarked
package dev.reins.store.masking;

import org.jspecify.annotations.NullMarked;
