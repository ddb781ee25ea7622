package dev.reins.client.dialect;

import dev.reins.client.conventions.ReinsVersion;
import dev.reins.client.json.Json;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.AuthMethod;
import dev.reins.client.model.Capability;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Builds the parameters of {@code initialize}, and reads the agent's answer. */
public final class AcpHandshake {
    private static final Json YES = Json.object();

    private AcpHandshake() {}

    public static Json offer(int protocol, ServedMethods served) {
        Json info = Json.object("name", "reins", "title", "Reins", "version", ReinsVersion.get());
        Json elicitation = Json.object("form", YES, "url", YES);
        if (protocol == 2) {
            Json capabilities = Json.object("auth", Json.object("terminal", YES), "elicitation", elicitation);
            return Json.object("protocolVersion", 2, "info", info, "capabilities", capabilities);
        }
        Json session = Json.object("configOptions", Json.object("boolean", YES), "compaction", YES, "notices", YES)
                .with("cursors", YES);
        Json files = Json.object("readTextFile", served.reads(), "writeTextFile", served.writes());
        Json capabilities = Json.object("fs", files, "terminal", served.terminals())
                .with("auth", Json.object("terminal", true))
                .with("elicitation", elicitation)
                .with("session", session)
                .with("subagents", YES)
                .with("plan", YES)
                .with("_meta", Json.object("terminal_output", true, "terminal-auth", true));
        return Json.object("protocolVersion", 1, "clientInfo", info, "clientCapabilities", capabilities);
    }

    /** Reads the agent's answer. One that names no version is taken for v1. */
    public static AgentInfo read(Json result) {
        FieldReader reader = FieldReader.SILENT;
        Json version = result.get("protocolVersion");
        long number = version.integer(1);
        int protocol = version.string("").equals("2") ? 2 : (int) number;
        Json info = result.get(protocol == 2 ? "info" : "agentInfo");
        List<AuthMethod> methods = reader.list(result, "authMethods", AuthMethods::read);
        Set<Capability> capabilities = EnumSet.noneOf(Capability.class);
        for (Capability capability : Capability.values()) {
            if (protocol == 2 ? inV2(capability, result) : inV1(capability, result)) {
                capabilities.add(capability);
            }
        }
        String name = reader.text(info, "name", "");
        Set<Capability> all = Collections.unmodifiableSet(capabilities);
        return new AgentInfo(
                name, reader.text(info, "title"), reader.text(info, "version"), protocol, all, methods, result);
    }

    private static boolean inV1(Capability capability, Json result) {
        Json agent = result.get("agentCapabilities");
        return switch (capability) {
            case LOAD -> offered(agent.get("loadSession"));
            case RESUME, LIST, FORK, CLOSE, DELETE, ADDITIONAL_DIRECTORIES, INSTRUCTIONS ->
                offered(agent.at("sessionCapabilities", key(capability)));
            case IMAGE, AUDIO, EMBEDDED_CONTEXT -> offered(agent.at("promptCapabilities", key(capability)));
            case MCP_STDIO -> true;
            case MCP_HTTP, MCP_SSE -> offered(agent.at("mcpCapabilities", key(capability)));
            case LOGOUT -> offered(agent.at("auth", "logout"));
            case STEERING -> result.at("_meta", "steering", "supported").isTrue();
        };
    }

    private static boolean inV2(Capability capability, Json result) {
        Json session = result.at("capabilities", "session");
        return switch (capability) {
            case LOAD, RESUME, LIST, CLOSE -> offered(session);
            case FORK, DELETE, ADDITIONAL_DIRECTORIES, INSTRUCTIONS -> offered(session.get(key(capability)));
            case IMAGE, AUDIO, EMBEDDED_CONTEXT -> offered(session.at("prompt", key(capability)));
            case MCP_STDIO, MCP_HTTP -> offered(session.at("mcp", key(capability)));
            case MCP_SSE -> false;
            case LOGOUT -> !result.get("authMethods").items().isEmpty();
            case STEERING -> inV1(capability, result);
        };
    }

    private static String key(Capability capability) {
        return switch (capability) {
            case ADDITIONAL_DIRECTORIES -> "additionalDirectories";
            case INSTRUCTIONS -> "systemPrompt";
            case EMBEDDED_CONTEXT -> "embeddedContext";
            default -> capability.name().replace("MCP_", "").toLowerCase(Locale.ROOT);
        };
    }

    /** A capability is an object in newer parts of the protocol and {@code true} in older ones. */
    static boolean offered(Json capability) {
        return capability.isObject() || capability.isTrue();
    }
}
