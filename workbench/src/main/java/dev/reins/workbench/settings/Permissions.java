package dev.reins.workbench.settings;

import dev.reins.client.json.Json;
import org.jspecify.annotations.Nullable;

/**
 * A {@code permissions} object.
 *
 * @param mode ask, reads, all or none; null if it names none
 * @param json the whole object, with its rules and its reviewer
 */
public record Permissions(@Nullable String mode, Json json) {
    static final Permissions NONE = new Permissions(null, Json.ABSENT);

    /** Leaves out the reviewer, whose MCP server may hold secrets. */
    @Override
    public String toString() {
        return "permissions in mode " + mode;
    }
}
