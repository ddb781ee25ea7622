/** The commands that pass frames on or read them back: {@code connect}, {@code tee} and {@code trace}. */
@NullMarked
package dev.reins.cli.wire;

import org.jspecify.annotations.NullMarked;
