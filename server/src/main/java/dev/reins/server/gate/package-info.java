/** Who gets in: where the hub listens, its tokens, and the checks of Host and Origin that every route is behind. */
@NullMarked
package dev.reins.server.gate;

import org.jspecify.annotations.NullMarked;
