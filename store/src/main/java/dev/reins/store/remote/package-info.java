/** The URL of a remote agent or room, as the settings and the flags give it. */
@NullMarked
package dev.reins.store.remote;

import org.jspecify.annotations.NullMarked;
