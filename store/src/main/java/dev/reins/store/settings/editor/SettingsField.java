package dev.reins.store.settings.editor;

import dev.reins.client.json.Json;

/**
 * One thing that a form can set.
 *
 * @param id its route from the form's entry, in canonical names
 */
record SettingsField(FieldType type, String id) {
    enum FieldType {
        TEXT,
        /** One of a few words, in any case. */
        CHOICE,
        NUMBER,
        FLAG,
        /** Whether an object is there. Other fields set what is in it. */
        OBJECT,
        AGENT_NAME,
        SERVER_NAME,
        SERVER_NAMES,
        TEMPLATE_ID,
        ARGUMENTS,
        FOLDERS,
        RULES,
        VARIABLES,
        URL,
        /** How an agent or a server is reached. */
        TRANSPORT,
        /** Whether a server is in use. */
        ENABLED
    }

    /** A value as the text of an input; empty if there is none. */
    static String text(Json value) {
        return value.string(value.hasValue() ? value.toString() : "").strip();
    }
}
