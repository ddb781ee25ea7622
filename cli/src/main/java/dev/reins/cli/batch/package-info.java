/** {@code reins batch}: its arguments, its result lines and its tables. */
@NullMarked
package dev.reins.cli.batch;

import org.jspecify.annotations.NullMarked;
