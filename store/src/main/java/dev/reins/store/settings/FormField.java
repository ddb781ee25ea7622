package dev.reins.store.settings;

import java.util.List;

/**
 * One thing that a form can set.
 *
 * @param routes each is a way to it in our spelling, with dots between the keys. The first is ours, and names the field
 */
record FormField(FieldType type, List<String> routes) {
    enum FieldType {
        TEXT,
        /** One of a few words, in any case. */
        CHOICE,
        NUMBER,
        FLAG,
        /** Whether an object is there. Other fields set what is in it. */
        OBJECT,
        /** The name of an agent. */
        AGENT,
        /** The name of an MCP server. */
        SERVER,
        /** The names of MCP servers. */
        SERVERS,
        /** The id of a template. */
        TEMPLATE,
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

    FormField(FieldType type, String... routes) {
        this(type, List.of(routes));
    }

    String id() {
        return routes.getFirst();
    }
}
