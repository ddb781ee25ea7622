/** Unpacks a stranger's archive: plain files and folders only, inside one folder, up to a size. */
@NullMarked
package dev.reins.agents.archive;

import org.jspecify.annotations.NullMarked;
