package dev.reins.client.model;

import dev.reins.client.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A setting of a session. The modes and models of agents that predate such options appear here too. */
public sealed interface ConfigOption {
    /** The category of the option that selects a mode. */
    String MODE = "mode";

    /** The category of the option that selects a model. */
    String MODEL = "model";

    /** The category of the option that selects the reasoning effort. */
    String EFFORT = "thought_level";

    /** The id by which it is set. */
    String id();

    /** A label for people. */
    String name();

    /** What it is for: {@link #MODE}, {@link #MODEL}, {@link #EFFORT} or another word. */
    @Nullable
    String category();

    /** Its value in the form in which it is set; null for an option of an unknown kind. */
    default @Nullable String valueText() {
        return switch (this) {
            case Select select -> select.value();
            case Toggle toggle -> String.valueOf(toggle.value());
            case Unknown unknown -> null;
        };
    }

    /** One of several values. */
    record Select(
            String id,
            String name,
            @Nullable String description,
            @Nullable String category,
            String value,
            List<Choice> choices)
            implements ConfigOption {}

    /** On or off. */
    record Toggle(
            String id,
            String name,
            @Nullable String description,
            @Nullable String category,
            boolean value) implements ConfigOption {}

    /** A type of option that this version does not know. */
    record Unknown(String id, String name, @Nullable String category, Json json) implements ConfigOption {}
}
