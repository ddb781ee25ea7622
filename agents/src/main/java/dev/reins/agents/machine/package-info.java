/** What this computer has: its variables, its programs and its kind. */
@NullMarked
package dev.reins.agents.machine;

import org.jspecify.annotations.NullMarked;
