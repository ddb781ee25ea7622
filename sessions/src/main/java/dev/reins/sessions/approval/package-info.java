/** Saves a permission rule, puts it in force in open sessions, and says in words what it matches. */
@NullMarked
package dev.reins.sessions.approval;

import org.jspecify.annotations.NullMarked;
