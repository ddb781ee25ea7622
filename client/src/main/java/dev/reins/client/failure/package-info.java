/** The unchecked exceptions of the library. Each message says what happened, to what, and what to do next. */
@NullMarked
package dev.reins.client.failure;

import org.jspecify.annotations.NullMarked;
