/** The helper agent, which writes titles and summaries. */
@NullMarked
package dev.reins.sessions.helper;

import org.jspecify.annotations.NullMarked;
