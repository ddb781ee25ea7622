package dev.reins.client.model;

import dev.reins.client.json.Json;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the agent said of itself in the handshake.
 *
 * @param name its name for programs; empty if it gave none
 * @param protocol the version of ACP in use
 * @param json its whole answer
 */
public record AgentInfo(
        String name,
        @Nullable String title,
        @Nullable String version,
        int protocol,
        Set<Capability> capabilities,
        List<AuthMethod> authMethods,
        Json json) {

    /** Whether the agent advertises a capability. */
    public boolean supports(Capability capability) {
        return capabilities.contains(capability);
    }

    /** Whether it is known to edit files and run commands without ever asking, so that only a sandbox binds it. */
    public boolean neverAsks() {
        return name.equals("pi-acp");
    }
}
