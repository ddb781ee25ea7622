/** Confines an agent and its commands: their files, their variables and the network. Start at {@link dev.reins.sandbox.Sandbox}. */
@NullMarked
package dev.reins.sandbox;

import org.jspecify.annotations.NullMarked;
