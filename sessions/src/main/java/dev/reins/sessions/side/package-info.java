/** Programs that work beside a session and apart from it: kept ready, given one job at a time, and never waited for long. */
@NullMarked
package dev.reins.sessions.side;

import org.jspecify.annotations.NullMarked;
