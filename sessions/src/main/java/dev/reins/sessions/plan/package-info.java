/** From what a user asks for to a live session that is being saved: new, resumed, forked or handed over. */
@NullMarked
package dev.reins.sessions.plan;

import org.jspecify.annotations.NullMarked;
