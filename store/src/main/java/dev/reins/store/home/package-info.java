/** Where Reins keeps its files, and how it keeps them private. */
@NullMarked
package dev.reins.store.home;

import org.jspecify.annotations.NullMarked;
