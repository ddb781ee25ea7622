/** The user's other programs. */
@NullMarked
package dev.reins.workbench.desktop;

import org.jspecify.annotations.NullMarked;
