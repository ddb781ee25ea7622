/** The agents that this user can choose from. */
@NullMarked
package dev.reins.sessions.catalogue;

import org.jspecify.annotations.NullMarked;
