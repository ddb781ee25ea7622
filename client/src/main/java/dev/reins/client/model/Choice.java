package dev.reins.client.model;

import org.jspecify.annotations.Nullable;

/**
 * A value on offer in an option or a form.
 *
 * @param group the heading that it stands under
 */
public record Choice(
        String value,
        String name,
        @Nullable String description,
        @Nullable String group) {}
