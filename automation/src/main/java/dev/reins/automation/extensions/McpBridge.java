package dev.reins.automation.extensions;

import dev.reins.client.Extension;
import dev.reins.client.confinement.Confinement;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Capability;
import dev.reins.client.model.McpServer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Offers the extension tools to one agent as an MCP server: the HTTP endpoint itself, or a relay to it on stdio. */
final class McpBridge implements Extension.Service {
    private static final String NAME = "reins";

    private final McpEndpoint endpoint;
    private final @Nullable RelayFolder relay;

    private McpBridge(McpEndpoint endpoint, @Nullable RelayFolder relay) {
        this.endpoint = endpoint;
        this.relay = relay;
    }

    static McpBridge start(List<ExtensionTool> tools, AgentInfo agent, @Nullable Confinement sandbox) {
        McpEndpoint endpoint = null;
        try {
            endpoint = new McpEndpoint(tools);
            return new McpBridge(endpoint, needsRelay(agent) ? RelayFolder.create(endpoint, sandbox) : null);
        } catch (IOException e) {
            if (endpoint != null) {
                endpoint.close();
            }
            throw new AcpException("The MCP server for the extensions did not start: " + e, e);
        }
    }

    private static boolean needsRelay(AgentInfo agent) {
        return agent.supports(Capability.MCP_STDIO) && !agent.supports(Capability.MCP_HTTP);
    }

    @Override
    public List<McpServer> mcpServers() {
        Map<String, String> headers = Map.of("Authorization", endpoint.authorization());
        return List.of(relay != null ? relay.server(NAME) : new McpServer.Http(NAME, endpoint.url(), headers));
    }

    @Override
    public void close() {
        endpoint.close();
        if (relay != null) {
            relay.delete();
        }
    }
}
