/** The check of a machine and its settings, with a remedy for each fault. */
@NullMarked
package dev.reins.diagnostics.doctor;

import org.jspecify.annotations.NullMarked;
