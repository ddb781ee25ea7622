/** What is published about agents: the registry and the latest versions, read as untrusted text and kept in a cache. */
@NullMarked
package dev.reins.agents.registry;

import org.jspecify.annotations.NullMarked;
