/** Keeps secrets out of journals, traces and logs. */
@NullMarked
package dev.reins.workbench.masking;

import org.jspecify.annotations.NullMarked;
