/** The two back ends, which turn one policy into a prefix for commands: bubblewrap on Linux, and Seatbelt on macOS. */
@NullMarked
package dev.reins.sandbox.backend;

import org.jspecify.annotations.NullMarked;
