/**
 * A connection's records as someone who debugs it wants them: each with its kind, method and gist, responses paired with
 * their requests, and what the client had to forgive. Only a {@link FrameCapture} masks secrets.
 */
@NullMarked
package dev.reins.diagnostics.frames;

import org.jspecify.annotations.NullMarked;
