/** Where Reins keeps its files, and how it keeps them private. */
@NullMarked
package dev.reins.workbench.home;

import org.jspecify.annotations.NullMarked;
