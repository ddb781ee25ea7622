/**
 * From a name to a running agent. {@link dev.reins.agents.Agents} has the built-in ones, a {@link
 * dev.reins.agents.Catalogue} adds the registry and the user's own, and {@link dev.reins.agents.SignIn} signs in to them.
 * Nothing here reads settings or prints.
 */
@NullMarked
package dev.reins.agents;

import org.jspecify.annotations.NullMarked;
