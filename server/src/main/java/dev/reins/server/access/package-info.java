/** The web server and its access control: its address, its tokens, and the checks of Host and Origin. */
@NullMarked
package dev.reins.server.access;

import org.jspecify.annotations.NullMarked;
