/** The calls that the page makes, each with its arguments, its result and who may make it. */
@NullMarked
package dev.reins.server.calls;

import org.jspecify.annotations.NullMarked;
