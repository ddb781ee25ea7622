/** {@code reins connect}. */
@NullMarked
package dev.reins.cli.remote;

import org.jspecify.annotations.NullMarked;
