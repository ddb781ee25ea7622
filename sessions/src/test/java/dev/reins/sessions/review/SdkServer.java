package dev.reins.sessions.review;

import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;

/** An MCP server on the official Java SDK, which judges by the command line. It adds its process id to a file. */
public final class SdkServer {
    private SdkServer() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Files.writeString(
                Path.of(args[0]),
                ProcessHandle.current().pid() + "\n",
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
        System.out.println("A banner, as many servers print one");
        McpServer.sync(new StdioServerTransportProvider(McpJsonDefaults.getMapper()))
                .serverInfo("judge", "1")
                .capabilities(
                        McpSchema.ServerCapabilities.builder().tools(false).build())
                .toolCall(
                        McpSchema.Tool.builder("review_permission", Map.of("type", "object"))
                                .build(),
                        (_, call) ->
                                judge((String) ((Map<?, ?>) call.arguments().get("command")).get("line")))
                .build();
        Thread.currentThread().join();
    }

    private static McpSchema.CallToolResult judge(String line) {
        var result = McpSchema.CallToolResult.builder();
        switch (line) {
            case "text" -> result.addTextContent("{\"decision\": \"allow\", \"risk\": \"low\"}");
            case "structured" -> result.structuredContent(Map.of("decision", "allow", "risk", "low"));
            case "error" -> result.isError(true).addTextContent("{\"decision\": \"allow\", \"risk\": \"low\"}");
            case "crash" -> Runtime.getRuntime().halt(7);
            default -> result.structuredContent(Map.of("decision", "deny", "risk", "high", "reason", "Not that."));
        }
        return result.build();
    }
}
