/** Programs that work beside a session and apart from it, such as the helper agent: kept ready, and given one job at a time. */
@NullMarked
package dev.reins.sessions.side;

import org.jspecify.annotations.NullMarked;
