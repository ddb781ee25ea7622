/** What a person last chose for each agent, so that the next session starts the same way. */
@NullMarked
package dev.reins.workbench.choices;

import org.jspecify.annotations.NullMarked;
