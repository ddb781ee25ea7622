/** The time limits and the stop of a turn that nobody attends. */
@NullMarked
package dev.reins.automation.turn;

import org.jspecify.annotations.NullMarked;
