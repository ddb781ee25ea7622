package dev.reins.automation.extensions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.AcpClient;
import dev.reins.client.json.Json;
import dev.reins.testkit.ScriptedAgent;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class McpBridgeTest {
    private static final Json PING = request("ping", Json.object());

    @TempDir
    Path workspace;

    private final Semaphore entered = new Semaphore(0);
    private final Semaphore interrupted = new Semaphore(0);
    private final Extensions extensions = Extensions.builder()
            .describe("custom/greet", "Greets", Json.parse("{\"name\":{\"type\":\"string\",\"required\":true}}"))
            .handle("custom/greet", params -> Json.object("to", params.get("name")))
            .describe("_a/break", "Breaks", Json.object())
            .handle("_a/break", params -> {
                throw new AssertionError("Broken");
            })
            .describe("_a/wait", "Waits", Json.object())
            .handle("_a/wait", params -> {
                try {
                    entered.release();
                    new CountDownLatch(1).await();
                    return null;
                } finally {
                    interrupted.release();
                }
            })
            .build();
    private AcpClient client;
    private URI url;
    private String host;
    private String token;

    /** The MCP server that a session of this agent is given. */
    private Json open(String agentName, boolean http) {
        var opening = new CompletableFuture<Json>();
        ScriptedAgent agent = ScriptedAgent.playing(peer -> {
            peer.initialize(Json.object("agentInfo", Json.object("name", agentName))
                    .with("agentCapabilities", Json.object("mcpCapabilities", Json.object("http", http))));
            opening.complete(peer.newSession());
            peer.linger();
        });
        client = AcpClient.builder().agent(agent).extension(extensions).connect();
        client.newSession(workspace);
        return opening.join().at("params", "mcpServers").items().getFirst();
    }

    private void openHttp() {
        Json server = open("any", true);
        url = URI.create(server.get("url").string());
        host = "Host: " + url.getAuthority();
        token = "Authorization: "
                + server.get("headers").items().getFirst().get("value").string();
    }

    @AfterEach
    void close() {
        client.close();
    }

    private static Json request(String method, Json params) {
        return Json.object("jsonrpc", "2.0", "id", 1, "method", method, "params", params);
    }

    private static Json call(String tool, Json arguments) {
        return request("tools/call", Json.object("name", tool, "arguments", arguments));
    }

    /** By hand, because the JDK's client will not send another host. */
    private String post(Object message, String... headers) throws IOException {
        byte[] body = message.toString().getBytes(UTF_8);
        try (Socket socket = new Socket(InetAddress.getByName(url.getHost()), url.getPort())) {
            String head = "POST /mcp HTTP/1.1\r\nConnection: close\r\nContent-Length: " + body.length + "\r\n";
            socket.getOutputStream().write((head + String.join("\r\n", headers) + "\r\n\r\n").getBytes(UTF_8));
            socket.getOutputStream().write(body);
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private Json ask(Json request) throws IOException {
        String response = post(request, host, token);
        return Json.parse(response.substring(response.indexOf("\r\n\r\n")));
    }

    private static String outcome(Json reply) {
        Json result = reply.get("result");
        return (result.get("isError").isTrue() ? "error " : "")
                + result.get("content").items().getFirst().get("text").string();
    }

    @Test
    void methodsAreListedAndCalledAsTools() throws IOException {
        openHttp();
        Json hello = ask(request("initialize", Json.object("protocolVersion", "2025-06-18")));
        assertThat(hello.at("result", "protocolVersion").string()).isEqualTo("2025-06-18");
        List<Json> tools =
                ask(request("tools/list", Json.object())).at("result", "tools").items();
        assertThat(tools).map(tool -> tool.get("name").string()).containsExactly("custom_greet", "a_break", "a_wait");
        assertThat(tools.getFirst().get("inputSchema"))
                .hasToString(
                        "{\"type\":\"object\",\"properties\":{\"name\":{\"type\":\"string\"}},\"required\":[\"name\"]}");
        assertThat(outcome(ask(call("custom_greet", Json.object("name", "Zoë")))))
                .isEqualTo("{\"to\":\"Zoë\"}");
        assertThat(outcome(ask(call("custom_greet", Json.ABSENT)))).isEqualTo("error The parameter name is required");
        assertThat(outcome(ask(call("a_break", Json.object())))).isEqualTo("error Broken");
        assertThat(ask(call("other", Json.object())).at("error", "code").integer())
                .isEqualTo(-32602);
        assertThat(ask(request("prompts/list", Json.object()))
                        .at("error", "code")
                        .integer())
                .isEqualTo(-32601);
    }

    @Test
    void onlyAWellFormedRequestOfTheAgentsIsServed() throws IOException {
        openHttp();
        assertThat(post(PING, host, token)).startsWith("HTTP/1.1 200");
        assertThat(post(PING, host)).startsWith("HTTP/1.1 401");
        assertThat(post(PING, host, token + "0")).startsWith("HTTP/1.1 401");
        assertThat(post(PING, "Host: other.example:" + url.getPort(), token)).startsWith("HTTP/1.1 403");
        assertThat(post(PING, host, token, "Origin: null")).startsWith("HTTP/1.1 403");
        assertThat(post(PING, host, token, "MCP-Protocol-Version: 1")).startsWith("HTTP/1.1 400");
        assertThat(post("{", host, token)).startsWith("HTTP/1.1 400").contains("-32700");
        assertThat(post(" ".repeat(McpEndpoint.MAX_BODY + 1), host, token)).startsWith("HTTP/1.1 413");
    }

    @Test
    void aCancellationReachesOnlyItsOwnCallAndClosingReachesAll() throws Exception {
        openHttp();
        List<FutureTask<String>> calls = new ArrayList<>();
        for (String peer : List.of("a", "b")) {
            calls.add(new FutureTask<>(
                    () -> post(call("a_wait", Json.object()), host, token, "Mcp-Session-Id: " + peer)));
            Thread.startVirtualThread(calls.getLast());
        }
        entered.acquire(2);
        Json cancel =
                request("notifications/cancelled", Json.object("requestId", 1)).with("id", null);
        assertThat(post(cancel, host, token, "Mcp-Session-Id: a")).startsWith("HTTP/1.1 202");
        assertThat(calls.getFirst().get()).contains("-32800");
        interrupted.acquire();
        assertThat(calls.getLast()).isNotDone();
        client.close();
        interrupted.acquire();
        assertThatThrownBy(() -> post(PING, host, token)).isInstanceOf(ConnectException.class);
    }

    @Test
    void anAgentWithoutHttpStartsARelay() throws Exception {
        Json server = open("any", false);
        List<String> command = new ArrayList<>(List.of(server.get("command").string()));
        server.get("args").items().forEach(arg -> command.add(arg.string()));
        Process relay = new ProcessBuilder(command).start();
        try {
            relay.outputWriter(UTF_8).write(call("a_wait", Json.object()).with("id", 0) + "\n");
            relay.outputWriter(UTF_8).write(call("custom_greet", Json.object("name", "Zoë")) + "\n");
            relay.outputWriter(UTF_8).flush();
            assertThat(outcome(Json.parse(relay.inputReader(UTF_8).readLine()))).isEqualTo("{\"to\":\"Zoë\"}");
            relay.outputWriter(UTF_8).close();
            assertThat(relay.waitFor()).isZero();
        } finally {
            relay.destroyForcibly();
        }
        Path address = Path.of(command.getLast());
        assertThat(server.toString()).doesNotContain(Files.readAllLines(address).getLast());
        client.close();
        assertThat(address.getParent()).doesNotExist();
    }

    @Test
    void anAgentThatWouldShowTheTokenIsNotGivenIt() {
        Json server = open("@agentclientprotocol/claude-agent-acp", true);
        assertThat(server.toString()).contains("Relay").doesNotContain("Bearer");
    }

    /** The endpoint closes each connection, so a relay that kept one would sooner or later send into it as it closes. */
    @Test
    void theRelayPassesOnCallsThatFollowEachOtherAtOnce() throws IOException {
        Json server = open("any", false);
        List<String> command = new ArrayList<>(List.of(server.get("command").string()));
        server.get("args").items().forEach(word -> command.add(word.string()));
        Process relay = new ProcessBuilder(command).redirectErrorStream(true).start();
        try (var requests = relay.outputWriter(UTF_8);
                var replies = relay.inputReader(UTF_8)) {
            for (int id = 0; id < 1000; id++) {
                requests.write(PING.with("id", id) + "\n");
                requests.flush();
                assertThat(replies.readLine()).contains("\"id\":" + id + ",", "result");
            }
        }
    }
}
