/** Cuts a stream of bytes into lines, and outlines a frame that is too large or too deep to be read. */
@NullMarked
package dev.reins.client.framing;

import org.jspecify.annotations.NullMarked;
