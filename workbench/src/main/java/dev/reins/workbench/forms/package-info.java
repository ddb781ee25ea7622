/** Turns what a person types into an agent's form into values, the same way in every face. */
@NullMarked
package dev.reins.workbench.forms;

import org.jspecify.annotations.NullMarked;
