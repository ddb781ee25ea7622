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

    /** The user runs the agent's command in a terminal, with these further arguments and variables. */
    record Terminal(String id, String name, @Nullable String description, List<String> args, Map<String, String> env)
            implements AuthMethod {}

    /** A type of method that this version does not know. */
    record Unknown(String id, String name, Json json) implements AuthMethod {}
}
