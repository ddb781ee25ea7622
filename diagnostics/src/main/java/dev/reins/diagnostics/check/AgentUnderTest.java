package dev.reins.diagnostics.check;

import dev.reins.client.json.Json;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The agent after its handshake: what it advertises, and how its version spells each request. */
record AgentUnderTest(CheckConnection connection, CheckTimeouts timeouts, Json handshake, boolean v2, Path workspace) {
    /** Whether it advertises {@code session/NAME}. */
    boolean offers(String name) {
        Json capability;
        if (v2) {
            Json session = handshake.at("capabilities", "session");
            capability = name.equals("fork") || name.equals("delete") ? session.get(name) : session;
        } else if (name.equals("new")) {
            return true;
        } else {
            Json all = handshake.get("agentCapabilities");
            capability = name.equals("load") ? all.get("loadSession") : all.at("sessionCapabilities", name);
        }
        return capability.isObject() || capability.isTrue();
    }

    CheckCall call(String method, Json params) {
        return connection.call(method, params, timeouts.answer());
    }

    /** Calls a method that takes a session's id alone, and gives its failure; null if it succeeded. */
    @Nullable
    String about(String method, String sessionId) {
        return call(method, Json.object("sessionId", sessionId)).failure();
    }

    /** The params with which a session is opened, or opened again. */
    Json opening(@Nullable String sessionId) {
        return Json.object("sessionId", sessionId, "cwd", workspace.toString(), "mcpServers", List.of());
    }
}
