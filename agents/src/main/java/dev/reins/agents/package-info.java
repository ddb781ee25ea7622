/** From a name to a running agent. */
@NullMarked
package dev.reins.agents;

import org.jspecify.annotations.NullMarked;
