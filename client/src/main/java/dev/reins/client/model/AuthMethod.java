package dev.reins.client.model;

import dev.reins.client.json.Json;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A way to sign in to the agent. That one is listed does not mean that the user is signed out. */
public sealed interface AuthMethod {
    /** The agent's id for it. */
    String id();

    /** A label for people. */
    String name();

    /** The agent does the work when the client calls {@code authenticate}. */
    record Managed(String id, String name, @Nullable String description) implements AuthMethod {}

    /**
     * The user runs the agent's command in a terminal, with these further arguments and variables.
     *
     * @param standalone whether it has one of the forms from before terminal methods were stable, whose arguments take
     *     the place of those that make the agent speak ACP
     * @param program what a standalone method wants run; null for the agent's own program
     */
    record Terminal(
            String id,
            String name,
            @Nullable String description,
            List<String> args,
            Map<String, String> env,
            boolean standalone,
            @Nullable String program)
            implements AuthMethod {}

    /**
     * The agent is started with these variables set, and the client then calls {@code authenticate}.
     *
     * @param link where the user gets the values
     */
    record Environment(
            String id,
            String name,
            @Nullable String description,
            List<Variable> variables,
            @Nullable String link) implements AuthMethod {}

    /** One variable of an {@link Environment} method, with a label for people. */
    record Variable(String name, String label, boolean secret, boolean optional) {}

    /** A type of method that this version does not know. */
    record Unknown(String id, String name, Json json) implements AuthMethod {}
}
