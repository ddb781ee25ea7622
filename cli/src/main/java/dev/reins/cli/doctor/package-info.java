/** The check of a machine and its settings. */
@NullMarked
package dev.reins.cli.doctor;

import org.jspecify.annotations.NullMarked;
