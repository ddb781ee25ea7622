package dev.reins.automation.extensions;

import dev.reins.client.ClientMethod;
import dev.reins.client.Extension;
import dev.reins.client.confinement.Confinement;
import dev.reins.client.model.AgentInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Described methods with their handlers. An agent may call them over ACP, and an ordinary one finds them among its MCP
 * tools. One value can serve any number of clients, each of which gets an MCP server of its own on loopback.
 *
 * {@snippet :
 * Extensions extensions = Extensions.builder()
 *         .load(Path.of("extensions.yaml"))
 *         .handle("custom/greet", params -> Json.object("greeting", "Hello, " + params.get("name").string("you")))
 *         .build();
 * AcpClient client = AcpClient.builder().agent(agent).extension(extensions).connect();
 * }
 */
public final class Extensions implements Extension {
    private final List<ClientMethod> methods;
    private final List<ExtensionTool> tools;

    Extensions(List<ClientMethod> methods, List<ExtensionTool> tools) {
        this.methods = List.copyOf(methods);
        this.tools = List.copyOf(tools);
    }

    /** Starts to describe methods. */
    public static ExtensionsBuilder builder() {
        return new ExtensionsBuilder();
    }

    @Override
    public List<ClientMethod> methods() {
        return methods;
    }

    @Override
    public @Nullable Service start(AgentInfo agent) {
        return tools.isEmpty() ? null : McpBridge.start(tools, agent, null);
    }

    @Override
    public @Nullable Service start(AgentInfo agent, Confinement sandbox) {
        return tools.isEmpty() ? null : McpBridge.start(tools, agent, sandbox);
    }
}
