/** What the faces of Reins share. {@link dev.reins.sessions.Workbench} leads to all of it. */
@NullMarked
package dev.reins.sessions;

import org.jspecify.annotations.NullMarked;
