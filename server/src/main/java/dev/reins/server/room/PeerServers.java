package dev.reins.server.room;

import dev.reins.client.conventions.RpcException;
import dev.reins.client.json.Json;
import dev.reins.client.model.McpServer;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The MCP servers that a peer opens a room's session with, once the guard has let them pass. */
final class PeerServers {
    private PeerServers() {}

    static List<McpServer> read(Json servers) {
        return servers.items().stream().map(PeerServers::server).toList();
    }

    private static McpServer server(Json json) {
        String name = required(json, "name");
        List<String> args =
                json.get("args").items().stream().map(arg -> arg.string("")).toList();
        return switch (json.get("type").string("stdio")) {
            case "stdio" -> new McpServer.Stdio(name, required(json, "command"), args, pairs(json.get("env")));
            case "http" -> new McpServer.Http(name, url(json, name), pairs(json.get("headers")));
            case "sse" -> new McpServer.Sse(name, url(json, name), pairs(json.get("headers")));
            default ->
                throw RpcException.invalidParams("A room cannot use the transport of the MCP server " + name + ".");
        };
    }

    private static URI url(Json json, String name) {
        try {
            return new URI(required(json, "url"));
        } catch (URISyntaxException e) {
            throw RpcException.invalidParams("The url of the MCP server " + name + " is malformed.");
        }
    }

    private static Map<String, String> pairs(Json pairs) {
        Map<String, String> values = new HashMap<>();
        for (Json pair : pairs.items()) {
            values.put(required(pair, "name"), pair.get("value").string(""));
        }
        return values;
    }

    private static String required(Json json, String key) {
        String value = json.get(key).string();
        if (value == null) {
            throw RpcException.invalidParams("An MCP server lacks a " + key + ".");
        }
        return value;
    }
}
