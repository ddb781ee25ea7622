/** The user's other programs. */
@NullMarked
package dev.reins.sessions.desktop;

import org.jspecify.annotations.NullMarked;
