/**
 * An agent that plays a script, well or badly behaved, for testing clients. Start at
 * {@link dev.reins.testkit.ScriptedAgent}.
 */
@NullMarked
package dev.reins.testkit;

import org.jspecify.annotations.NullMarked;
