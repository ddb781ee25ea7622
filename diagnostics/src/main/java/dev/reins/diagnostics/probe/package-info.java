/**
 * The inspector's side of a live connection. It works on frames, below the client, so that it can send what the client never
 * would and hides nothing that comes back.
 */
@NullMarked
package dev.reins.diagnostics.probe;

import org.jspecify.annotations.NullMarked;
