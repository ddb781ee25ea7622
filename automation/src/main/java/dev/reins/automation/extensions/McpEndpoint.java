package dev.reins.automation.extensions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.json.Json;
import dev.reins.client.system.Threads;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Serves MCP's Streamable HTTP on a loopback port, for whoever has the token. Each request has a thread of its own. */
final class McpEndpoint implements AutoCloseable {
    static final int MAX_BODY = 4 << 20;

    private static final String PATH = "/mcp";
    private static final String SESSION = "Mcp-Session-Id";

    private final ExecutorService threads = Executors.newThreadPerTaskExecutor(Threads.factory("reins-mcp"));
    private final String authorization;
    private final McpTools tools;
    private final HttpServer server;
    private final URI url;

    McpEndpoint(List<ExtensionTool> offered) throws IOException {
        byte[] token = new byte[32];
        new SecureRandom().nextBytes(token);
        authorization = "Bearer " + HexFormat.of().formatHex(token);
        tools = new McpTools(offered, threads);
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 1024);
        url = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + PATH);
        server.setExecutor(threads);
        server.createContext("/", this::serve);
        // The server's thread is a daemon, and lets the JVM exit, only if a daemon starts it.
        CompletableFuture.runAsync(server::start, threads).join();
    }

    URI url() {
        return url;
    }

    /** The value of the header {@code Authorization} that a request needs. */
    String authorization() {
        return authorization;
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] offered = header(exchange, "Authorization").getBytes(UTF_8);
            String version = header(exchange, "MCP-Protocol-Version");
            // A page in a browser always names its origin, and after DNS rebinding another host.
            if (!header(exchange, "Host").equals(url.getAuthority())
                    || !header(exchange, "Origin").isEmpty()) {
                refuse(exchange, 403, "This server is for the agent alone");
            } else if (!exchange.getRequestURI().getPath().equals(PATH)) {
                refuse(exchange, 404, "Not found");
            } else if (!MessageDigest.isEqual(authorization.getBytes(UTF_8), offered)) {
                exchange.getResponseHeaders().set("WWW-Authenticate", "Bearer");
                refuse(exchange, 401, "The token is missing or wrong");
            } else if (!exchange.getRequestMethod().equals("POST")) {
                exchange.getResponseHeaders().set("Allow", "POST");
                exchange.sendResponseHeaders(405, -1);
            } else if (!version.isEmpty() && !McpTools.VERSIONS.contains(version)) {
                refuse(exchange, 400, "This server speaks MCP " + String.join(", ", McpTools.VERSIONS));
            } else {
                post(exchange);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void post(HttpExchange exchange) throws IOException, InterruptedException {
        byte[] body = exchange.getRequestBody().readNBytes(MAX_BODY + 1);
        if (body.length > MAX_BODY) {
            refuse(exchange, 413, "The request is larger than the limit of 4 MiB");
            return;
        }
        Json message;
        try {
            message = Json.parse(new String(body, UTF_8));
        } catch (IllegalArgumentException e) {
            send(exchange, 400, JsonRpc.error(Json.NULL, JsonRpc.PARSE_ERROR, "The request is not JSON"));
            return;
        }
        if (!message.isObject()) {
            refuse(exchange, 400, "A request must hold one message");
            return;
        }
        if (message.get("method").string("").equals("initialize")) {
            // It only tells whose request a cancellation means, so nothing is kept for it.
            exchange.getResponseHeaders().set(SESSION, UUID.randomUUID().toString());
        }
        Json reply = tools.answer(header(exchange, SESSION), message);
        if (reply == null) {
            exchange.sendResponseHeaders(202, -1);
        } else {
            send(exchange, 200, reply);
        }
    }

    private static String header(HttpExchange exchange, String name) {
        return requireNonNullElse(exchange.getRequestHeaders().getFirst(name), "");
    }

    private static void refuse(HttpExchange exchange, int status, String reason) throws IOException {
        exchange.getResponseHeaders().set("Connection", "close");
        send(exchange, status, JsonRpc.error(Json.NULL, JsonRpc.INVALID_REQUEST, reason));
    }

    private static void send(HttpExchange exchange, int status, Json reply) throws IOException {
        byte[] body = reply.toString().getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }

    /** Frees the port and interrupts the handlers that still run, without waiting for them. */
    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
