/** The sessions that are live on this machine, as their owners list them on disk, and the way to an owner. */
@NullMarked
package dev.reins.store.live;

import org.jspecify.annotations.NullMarked;
