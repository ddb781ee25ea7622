package dev.reins.client.model;

import org.jspecify.annotations.Nullable;

/**
 * A command that the agent runs when a prompt starts with a slash and its name.
 *
 * @param hint what to type after the name, if it takes input
 */
public record SlashCommand(
        String name, String description, @Nullable String hint) {}
