package dev.reins.client.dialect;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.failure.NotSupportedException;
import dev.reins.client.json.Json;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.AuthMethod;
import dev.reins.client.model.Capability;
import dev.reins.client.model.McpServer;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.SessionSetup;
import dev.reins.client.transport.Transport;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Builds requests in the version that one agent speaks. Each method checks the capability that its request needs, and throws
 * {@link NotSupportedException} without it.
 */
public final class AcpDialect {
    private final AgentInfo agent;
    private final Quirks quirks;
    private final boolean v2;
    private final List<McpServer> everySession;
    private final Transport transport;
    /** A sandbox's variables. Agents pass little of their own environment on to the MCP servers that they start. */
    private final Map<String, String> serverEnv;

    /** {@code everySession} are the MCP servers that a session gets whatever its set-up. */
    public AcpDialect(
            AgentInfo agent, List<McpServer> everySession, Transport transport, Map<String, String> serverEnv) {
        this.serverEnv = serverEnv;
        this.transport = transport;
        this.everySession = everySession;
        this.agent = agent;
        this.quirks = Quirks.of(agent.name());
        this.v2 = agent.protocol() == 2;
    }

    public AgentInfo agent() {
        return agent;
    }

    public Quirks quirks() {
        return quirks;
    }

    public RpcRequest login(String methodId) {
        List<String> offered = new ArrayList<>();
        for (AuthMethod method : agent.authMethods()) {
            if (method instanceof AuthMethod.Terminal && method.id().equals(methodId)) {
                throw new NotSupportedException("The sign-in method " + methodId
                        + " runs in a terminal: start the agent's command with its arguments, then restart the agent.");
            }
            offered.add(method.id());
        }
        if (!offered.contains(methodId)) {
            throw new NotSupportedException("The agent has no sign-in method " + methodId + ". It offers: "
                    + (offered.isEmpty() ? "none" : String.join(", ", offered)) + ".");
        }
        return RpcRequest.of(v2 ? AcpMethods.AUTH_LOGIN : AcpMethods.AUTHENTICATE, "methodId", methodId);
    }

    public RpcRequest logout() {
        require(Capability.LOGOUT, "sign out");
        return RpcRequest.of(v2 ? AcpMethods.AUTH_LOGOUT : AcpMethods.LOGOUT);
    }

    public RpcRequest newSession(SessionSetup setup) {
        return new RpcRequest(AcpMethods.SESSION_NEW, opening(null, setup));
    }

    /** Opens a stored session and has its history replayed. */
    public RpcRequest load(String sessionId, SessionSetup setup) {
        require(Capability.LOAD, "load a stored session");
        Json params = opening(sessionId, setup).with("replayFrom", v2 ? Json.object("type", "start") : null);
        return new RpcRequest(v2 ? AcpMethods.SESSION_RESUME : AcpMethods.SESSION_LOAD, params);
    }

    public boolean canResume() {
        return agent.supports(Capability.RESUME) || agent.supports(Capability.LOAD);
    }

    /** Opens a stored session, without a replay where the agent can leave it out. */
    public RpcRequest resume(String sessionId, SessionSetup setup) {
        return agent.supports(Capability.RESUME)
                ? new RpcRequest(AcpMethods.SESSION_RESUME, opening(sessionId, setup))
                : load(sessionId, setup);
    }

    /** With no cursor, the fork has the whole session. */
    public RpcRequest fork(String sessionId, @Nullable String cursorId, SessionSetup setup) {
        require(Capability.FORK, "fork a session");
        return new RpcRequest(AcpMethods.SESSION_FORK, opening(sessionId, setup).with("cursorId", cursorId));
    }

    public RpcRequest list(@Nullable Path cwd, @Nullable String cursor) {
        require(Capability.LIST, "list its sessions");
        return RpcRequest.of(AcpMethods.SESSION_LIST, "cwd", cwd == null ? null : cwd.toString(), "cursor", cursor);
    }

    public RpcRequest close(String sessionId) {
        require(Capability.CLOSE, "close a session");
        return RpcRequest.of(AcpMethods.SESSION_CLOSE, "sessionId", sessionId);
    }

    public RpcRequest delete(String sessionId) {
        require(Capability.DELETE, "delete a session");
        return RpcRequest.of(AcpMethods.SESSION_DELETE, "sessionId", sessionId);
    }

    public RpcRequest prompt(String sessionId, Prompt prompt) {
        return RpcRequest.of(
                AcpMethods.SESSION_PROMPT, "sessionId", sessionId, "prompt", Contents.write(prompt, agent));
    }

    public RpcRequest steer(String sessionId, Prompt prompt) {
        require(Capability.STEERING, "be steered");
        Json meta = Json.object("steering", Json.object("idleBehavior", "promptRequired"));
        return new RpcRequest(
                AcpMethods.SESSION_STEERING, prompt(sessionId, prompt).params().with("_meta", meta));
    }

    /** Sets an option to a string or a boolean. */
    public RpcRequest setOption(String sessionId, String optionId, Json value) {
        String type = value.isBoolean() ? "boolean" : v2 ? "id" : null;
        Json params = Json.object("sessionId", sessionId, "configId", optionId, "type", type, "value", value);
        return new RpcRequest(AcpMethods.SET_CONFIG_OPTION, params);
    }

    /** Sets the mode or the model of an agent that has no option for it. */
    public RpcRequest setLegacyOption(String sessionId, String category, Json value) {
        String method = category.equals("mode") ? AcpMethods.SET_MODE : AcpMethods.SET_MODEL;
        return RpcRequest.of(method, "sessionId", sessionId, category + "Id", value);
    }

    public RpcRequest cancelToolCall(String sessionId, String toolCallId) {
        return RpcRequest.of(AcpMethods.TOOL_CALL_CANCEL, "sessionId", sessionId, "toolCallId", toolCallId);
    }

    public RpcRequest cancelTerminal(String sessionId, String terminalId) {
        return RpcRequest.of(AcpMethods.TERMINAL_CANCEL, "sessionId", sessionId, "terminalId", terminalId);
    }

    /** A sentence for each part of a set-up that this agent is not sent. */
    public List<String> leftOut(SessionSetup setup) {
        List<String> parts = new ArrayList<>();
        if (!setup.additionalDirectories().isEmpty() && !agent.supports(Capability.ADDITIONAL_DIRECTORIES)) {
            parts.add("The agent does not take additional directories. It reaches them only through Reins's file and"
                    + " terminal methods.");
        }
        if (setup.instructions() != null && !agent.supports(Capability.INSTRUCTIONS)) {
            parts.add("The agent does not take additions to its system prompt, so the instructions were left out.");
        }
        for (McpServer server : serversOf(setup)) {
            if (mcpServer(server) == null) {
                parts.add("The agent does not support the transport of the MCP server " + server.name()
                        + ", so it was left out.");
            }
        }
        return parts;
    }

    private List<McpServer> serversOf(SessionSetup setup) {
        List<McpServer> servers = new ArrayList<>(setup.mcpServers());
        servers.addAll(everySession);
        return servers;
    }

    private Json opening(@Nullable String sessionId, SessionSetup setup) {
        List<Json> servers = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (McpServer server : serversOf(setup)) {
            Json json = mcpServer(server);
            if (json != null) {
                // Agents keep one server for each name, so an extension's gives way to those before it.
                String name = server.name();
                for (int n = 2; !names.add(name) && everySession.contains(server); n++) {
                    name = server.name() + n;
                }
                servers.add(json.with("name", name));
            }
        }
        Json params = Json.object("sessionId", sessionId, "cwd", setup.cwd().toString(), "mcpServers", servers);
        if (!setup.additionalDirectories().isEmpty() && agent.supports(Capability.ADDITIONAL_DIRECTORIES)) {
            params = params.with(
                    "additionalDirectories",
                    setup.additionalDirectories().stream().map(Path::toString).toList());
        }
        if (setup.instructions() != null && agent.supports(Capability.INSTRUCTIONS)) {
            Json content = Json.array(Contents.text(setup.instructions()));
            params = params.with("systemPrompt", Json.object("mode", "append", "content", content));
        }
        return params;
    }

    private @Nullable Json mcpServer(McpServer server) {
        return switch (server) {
            case McpServer.Stdio local -> agent.supports(Capability.MCP_STDIO) ? stdio(local) : null;
            case McpServer.Http(var name, var url, var headers) ->
                agent.supports(Capability.MCP_HTTP) ? remote("http", name, url, headers) : null;
            case McpServer.Sse(var name, var url, var headers) ->
                agent.supports(Capability.MCP_SSE) ? remote("sse", name, url, headers) : null;
        };
    }

    private Json stdio(McpServer.Stdio server) {
        String command = transport.findProgram(server).orElse(server.command());
        Map<String, String> env = new HashMap<>(serverEnv);
        env.putAll(server.env());
        return Json.object("type", v2 ? "stdio" : null, "name", server.name(), "command", command)
                .with("args", server.args())
                .with("env", pairs(env));
    }

    private static Json remote(String type, String name, URI url, Map<String, String> headers) {
        return Json.object("type", type, "name", name, "url", url.toString(), "headers", pairs(headers));
    }

    private static List<Json> pairs(Map<String, String> values) {
        return values.keySet().stream()
                .sorted()
                .map(name -> Json.object("name", name, "value", values.get(name)))
                .toList();
    }

    private void require(Capability capability, String action) {
        if (!agent.supports(capability)) {
            String name = agent.name().isEmpty() ? "The agent" : "The agent " + agent.name();
            throw new NotSupportedException(name + " cannot " + action + ": it does not advertise that capability.");
        }
    }
}
