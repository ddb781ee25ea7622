/** Where Reins keeps its files, how their formats are versioned, and the environment that it runs in. */
@NullMarked
package dev.reins.store.home;

import org.jspecify.annotations.NullMarked;
