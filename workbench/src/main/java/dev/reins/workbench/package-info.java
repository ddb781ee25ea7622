/** What the faces of Reins share. {@link dev.reins.workbench.Workbench} leads to all of it. */
@NullMarked
package dev.reins.workbench;

import org.jspecify.annotations.NullMarked;
