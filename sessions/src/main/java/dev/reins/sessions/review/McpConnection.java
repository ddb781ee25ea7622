package dev.reins.sessions.review;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.conventions.ReinsVersion;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.model.McpServer;
import dev.reins.client.transport.AgentCommand;
import dev.reins.sessions.side.WarmConnection;
import io.modelcontextprotocol.client.McpAsyncClient;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.transport.HttpClientSseClientTransport;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.Implementation;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** A connection to an MCP server. Only this class and {@link McpProcess} load the SDK. */
final class McpConnection implements WarmConnection.SideConnection {
    /** The limits that count are those of the {@link WarmConnection}. */
    private static final Duration LONG = Duration.ofHours(2);

    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(1);
    private static final int LONGEST_ANSWER = 32_000;

    private final McpServer server;
    private final Map<String, String> addedEnv;
    private final McpJsonMapper mapper = McpJsonDefaults.getMapper();

    /** Completes with the reason when the server is gone, of which the SDK would not tell a call that waits. */
    private final CompletableFuture<String> gone = new CompletableFuture<>();

    private @Nullable McpAsyncClient client;
    private @Nullable McpProcess process;

    McpConnection(McpServer server, Map<String, String> addedEnv) {
        this.server = server;
        this.addedEnv = addedEnv;
    }

    @Override
    public void prepare() {
        McpAsyncClient fresh;
        synchronized (this) {
            if (client != null || gone.isDone()) {
                return;
            }
            fresh = McpClient.async(transport())
                    .clientInfo(
                            Implementation.builder("reins", ReinsVersion.get()).build())
                    .initializationTimeout(LONG)
                    .requestTimeout(LONG)
                    // No tool's schema is fetched, so the SDK's own validator and its libraries are left out.
                    .jsonSchemaValidator((_, _) -> JsonSchemaValidator.ValidationResponse.asInvalid("not checked"))
                    .build();
            client = fresh;
        }
        await(fresh.initialize());
    }

    private McpClientTransport transport() {
        return switch (server) {
            case McpServer.Stdio local -> {
                AgentCommand command =
                        AgentCommand.of(local.command(), local.args().toArray(String[]::new));
                process = new McpProcess(command.withEnv(addedEnv).withEnv(local.env()), mapper, gone::complete);
                yield process;
            }
            case McpServer.Http(var _, var url, var headers) ->
                HttpClientStreamableHttpTransport.builder(url.resolve("/").toString())
                        .endpoint(url.toString())
                        .requestBuilder(with(headers))
                        .build();
            case McpServer.Sse(var _, var url, var headers) ->
                HttpClientSseClientTransport.builder(url.resolve("/").toString())
                        .sseEndpoint(url.toString())
                        .requestBuilder(with(headers))
                        .build();
        };
    }

    private static HttpRequest.Builder with(Map<String, String> headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder();
        headers.forEach(request::header);
        return request;
    }

    /** All that the tool answers, structured and as text. */
    String call(String tool, Json arguments) {
        var request = CallToolRequest.builder(tool).arguments(mapper, arguments.toString());
        CallToolResult result = await(connected().callTool(request.build()));
        StringJoiner answer = new StringJoiner("\n");
        try {
            if (result.structuredContent() != null) {
                answer.add(mapper.writeValueAsString(result.structuredContent()));
            }
        } catch (IOException e) {
            throw new AcpException("Its answer cannot be read.", e);
        }
        for (McpSchema.Content content : result.content()) {
            if (content instanceof McpSchema.TextContent text) {
                answer.add(text.text());
            }
        }
        if (answer.length() > LONGEST_ANSWER) {
            throw new AcpException("Its answer is longer than " + LONGEST_ANSWER + " characters.");
        } else if (Boolean.TRUE.equals(result.isError())) {
            throw new AcpException("The tool " + tool + " gave an error: " + firstLine(answer.toString()));
        }
        return answer.toString();
    }

    List<String> tools() {
        return await(connected().listTools()).tools().stream().map(Tool::name).toList();
    }

    private synchronized McpAsyncClient connected() {
        return requireNonNull(client);
    }

    private <T> T await(Mono<T> call) {
        Mono<T> lost = Mono.fromFuture(gone, true).flatMap(reason -> Mono.error(new AcpException(reason)));
        try {
            return requireNonNull(Mono.firstWithSignal(lost, call).block());
        } catch (RuntimeException e) {
            Throwable root = e;
            while (root.getCause() != null && !(root instanceof AcpException || root instanceof ConnectException)) {
                root = root.getCause();
            }
            String cause = root instanceof ConnectException
                    ? "It cannot be reached."
                    : requireNonNullElse(root.getMessage(), root.toString());
            throw new AcpException("MCP server " + server.name() + ": " + firstLine(cause), e);
        }
    }

    private static String firstLine(String text) {
        return text.strip().replaceFirst("(?s)^([^\\r\\n]{0,300}).*", "$1");
    }

    @Override
    public boolean isAlive() {
        return !gone.isDone();
    }

    @Override
    public synchronized void close() {
        gone.complete("It has been stopped.");
        if (process != null) {
            process.close();
        }
        if (client != null) {
            client.closeGracefully().timeout(CLOSE_TIMEOUT).onErrorComplete().block();
        }
    }
}
