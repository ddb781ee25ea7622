/** What the saved sessions have cost, added up by agent, project or day. */
@NullMarked
package dev.reins.sessions.usage;

import org.jspecify.annotations.NullMarked;
