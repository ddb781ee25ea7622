package dev.reins.client;

import dev.reins.client.confinement.Confinement;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.McpServer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an application adds to a client. {@code Extensions} in {@code reins-automation} is the usual one. */
@FunctionalInterface
public interface Extension {
    /** The methods to advertise and to serve. It is asked once for each client. */
    List<ClientMethod> methods();

    /**
     * Starts what is to run beside an agent that has just connected. It is not called for a {@code RemoteAgent}, which
     * could not reach it. What it throws fails the connect.
     *
     * @param agent without {@code MCP_HTTP} and {@code MCP_SSE} if it has {@code MCP_STDIO} and is known to show a server's
     *     headers to other users of the machine
     * @return null if there is nothing to run
     */
    default @Nullable Service start(AgentInfo agent) {
        return null;
    }

    /** As {@link #start(AgentInfo)}, for an agent in a sandbox. The client lets it reach the service's MCP servers on HTTP. */
    default @Nullable Service start(AgentInfo agent, Confinement sandbox) {
        return start(agent);
    }

    /** Runs until the client is closed or connects anew. */
    interface Service extends AutoCloseable {
        /** The MCP servers that each session gets, beside those of its set-up. */
        List<McpServer> mcpServers();

        @Override
        void close();
    }
}
