/** How a face opens one of its live sessions to other windows, without knowing the server that does it. */
@NullMarked
package dev.reins.sessions.share;

import org.jspecify.annotations.NullMarked;
