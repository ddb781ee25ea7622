/** What is published about agents, read as untrusted text and kept in a cache, and the installed files of those agents. */
@NullMarked
package dev.reins.agents.registry;

import org.jspecify.annotations.NullMarked;
