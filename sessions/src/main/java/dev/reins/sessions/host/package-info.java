/** The sessions of a face that many threads use at once: those that are live in this process, and those that are saved. */
@NullMarked
package dev.reins.sessions.host;

import org.jspecify.annotations.NullMarked;
