/** {@code reins tee} and {@code reins trace}. */
@NullMarked
package dev.reins.cli.wire;

import org.jspecify.annotations.NullMarked;
