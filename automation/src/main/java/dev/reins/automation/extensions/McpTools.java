package dev.reins.automation.extensions;

import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.conventions.ReinsVersion;
import dev.reins.client.conventions.RpcException;
import dev.reins.client.json.Json;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Answers the MCP requests that a fixed list of tools needs. Any thread may use it. */
final class McpTools {
    /** Oldest first. A client of a later revision falls back to one of these. */
    static final List<String> VERSIONS = List.of("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25");

    /** Each of an agent's sessions may number its requests by itself. */
    private record RunningToolCall(String peer, Json id) {}

    private final List<ExtensionTool> tools;
    private final Executor threads;
    private final Map<RunningToolCall, Future<Json>> running = new ConcurrentHashMap<>();

    McpTools(List<ExtensionTool> tools, Executor threads) {
        this.tools = tools;
        this.threads = threads;
    }

    /** The reply to a message, or null if it is no request. It waits for the tool. */
    @Nullable
    Json answer(String peer, Json message) throws InterruptedException {
        String method = message.get("method").string();
        Json id = message.get("id");
        Json params = message.get("params");
        if (method == null || id.isAbsent()) {
            if ("notifications/cancelled".equals(method)) {
                cancel(new RunningToolCall(peer, params.get("requestId")));
            }
            return null;
        }
        try {
            Json result = switch (method) {
                case "initialize" ->
                    initializeResult(params.get("protocolVersion").string(""));
                case "ping" -> Json.object();
                case "tools/list" ->
                    Json.object(
                            "tools", tools.stream().map(ExtensionTool::listing).toList());
                case "tools/call" ->
                    run(new RunningToolCall(peer, id), find(params.get("name")), params.get("arguments"));
                default -> throw new RpcException(JsonRpc.METHOD_NOT_FOUND, "Method not found: " + method);
            };
            return JsonRpc.result(id, result);
        } catch (RpcException e) {
            return JsonRpc.error(id, e.json());
        }
    }

    private static Json initializeResult(String offered) {
        return Json.object("protocolVersion", VERSIONS.contains(offered) ? offered : VERSIONS.getLast())
                .with("capabilities", Json.object("tools", Json.object()))
                .with("serverInfo", Json.object("name", "reins", "version", ReinsVersion.get()));
    }

    private ExtensionTool find(Json name) {
        return tools.stream()
                .filter(tool -> tool.name().equals(name.string()))
                .findFirst()
                .orElseThrow(() -> RpcException.invalidParams("Unknown tool: " + name));
    }

    /** The tool has a thread of its own, because an interrupt would close the socket of the one that replies. */
    private Json run(RunningToolCall call, ExtensionTool tool, Json arguments) throws InterruptedException {
        FutureTask<Json> task = new FutureTask<>(() -> tool.call(arguments));
        running.put(call, task);
        try {
            threads.execute(task);
            return task.get();
        } catch (CancellationException e) {
            throw RpcException.cancelled();
        } catch (ExecutionException e) {
            throw RpcException.internal(String.valueOf(e.getCause()));
        } finally {
            running.remove(call, task);
        }
    }

    private void cancel(RunningToolCall call) {
        Future<Json> task = running.get(call);
        if (task != null) {
            task.cancel(true);
        }
    }
}
