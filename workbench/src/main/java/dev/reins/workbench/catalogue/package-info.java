/** The agents that this user can choose from. */
@NullMarked
package dev.reins.workbench.catalogue;

import org.jspecify.annotations.NullMarked;
