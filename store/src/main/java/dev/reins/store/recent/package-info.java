/** What the user last chose and typed: options for each agent, and earlier prompts. */
@NullMarked
package dev.reins.store.recent;

import org.jspecify.annotations.NullMarked;
