/** The sandboxes of sessions and of the commands that are run for them, from the settings. */
@NullMarked
package dev.reins.sessions.confinement;

import org.jspecify.annotations.NullMarked;
