package dev.reins.sandbox.network;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.system.Threads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.channels.ServerSocketChannel;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SandboxProxyTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private final HostRules rules = new HostRules();
    private final ServerSocket server = new ServerSocket(0, 10, LOOPBACK);
    private final String local = "127.0.0.1:" + server.getLocalPort();
    private SocketServer proxy;

    SandboxProxyTest() throws IOException {}

    @AfterEach
    void close() throws IOException {
        server.close();
        proxy.close();
    }

    /** Sends all of a request, and gives all of the answer. No name is known. */
    private String send(String request, Map<String, String> environment) throws IOException {
        ServerSocketChannel listener = ServerSocketChannel.open().bind(new InetSocketAddress(LOOPBACK, 0));
        ConnectionFilter filter = new ConnectionFilter(
                rules,
                name -> {
                    throw new UnknownHostException(name);
                },
                null);
        proxy = new SandboxProxy(filter, port -> null, Set.of(), environment, warning -> {}).serve(listener);
        try (Socket client = new Socket(LOOPBACK, listener.socket().getLocalPort())) {
            client.getOutputStream().write(request.getBytes(UTF_8));
            client.shutdownOutput();
            return new String(client.getInputStream().readAllBytes(), UTF_8);
        }
    }

    /** Gives all that the server receives. It sends {@code early} at once, and {@code late} at the end of that. */
    private CompletableFuture<String> answer(String early, String late) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try (Socket socket = server.accept()) {
                        socket.getOutputStream().write(early.getBytes(UTF_8));
                        String received = new String(socket.getInputStream().readAllBytes(), UTF_8);
                        socket.getOutputStream().write(late.getBytes(UTF_8));
                        return received;
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                Threads.named("server"));
    }

    private Map<String, String> usersProxy() {
        String address = "http://me:p%40ss@" + local;
        return Map.of("http_proxy", address, "https_proxy", address, "no_proxy", "other.example");
    }

    @Test
    void aRefusalSaysWhyInItsStatusLineAndItsBody() throws IOException {
        String reason = "Blocked by the Reins sandbox: the user has not allowed a.example.";
        assertThat(send("CONNECT a.example:443 HTTP/1.1\r\n\r\n", Map.of()))
                .startsWith("HTTP/1.1 403 " + reason)
                .contains("\r\n\r\n" + reason);
    }

    @Test
    void aPlainRequestGoesOnForItsOwnHostAndBothSidesAreToldToClose() throws IOException {
        rules.list(List.of(local));
        var received = answer("", "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\nConnection: keep-alive\r\n\r\nbody");
        assertThat(send(
                        "PUT http://" + local
                                + "?q HTTP/1.1\r\nHost: other\r\nProxy-Authorization: x\r\nTransfer-Encoding: chunked\r\n\r\n2;x\r\nhi\r\n0\r\n\r\n",
                        Map.of()))
                .isEqualTo("HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\nConnection: close\r\n\r\nbody");
        assertThat(received.join())
                .isEqualTo("PUT /?q HTTP/1.1\r\nHost: " + local
                        + "\r\nTransfer-Encoding: chunked\r\nConnection: close\r\n\r\n2\r\nhi\r\n0\r\n\r\n");
    }

    @Test
    void aTunnelCarriesBothDirectionsToTheirEnds() throws IOException {
        rules.list(List.of(local));
        var received = answer("", "pong");
        assertThat(send("CONNECT " + local + " HTTP/1.1\r\n\r\nping", Map.of()))
                .startsWith("HTTP/1.1 200")
                .endsWith("\r\n\r\npong");
        assertThat(received.join()).isEqualTo("ping");
    }

    @Test
    void theUsersProxyGetsOneCheckedRequestWithItsPasswordAndNotWhatFollows() throws IOException {
        rules.list(List.of("a.example"));
        var received = answer("", "HTTP/1.1 204 None\r\n\r\n");
        assertThat(send(
                        "POST http://a.example/ HTTP/1.1\r\nContent-Length: 2\r\n\r\nhiGET http://b.example/ HTTP/1.1\r\n\r\n",
                        usersProxy()))
                .startsWith("HTTP/1.1 204");
        assertThat(received.join())
                .startsWith("POST http://a.example/ HTTP/1.1\r\n")
                .endsWith("Proxy-Authorization: Basic bWU6cEBzcw==\r\n\r\nhi");
    }

    @Test
    void aTunnelThatTheUsersProxyRefusesCarriesNothing() throws IOException {
        rules.list(List.of("a.example"));
        var received = answer("HTTP/1.1 407 Sign in\r\n\r\n", "");
        assertThat(send("CONNECT a.example:443 HTTP/1.1\r\n\r\nCONNECT b.example:443 HTTP/1.1\r\n\r\n", usersProxy()))
                .contains("502 Cannot use the user's proxy: it answered HTTP/1.1 407");
        assertThat(received.join()).startsWith("CONNECT a.example:443").doesNotContain("b.example");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "GET / HTTP/1.1",
                "hello",
                "GET ftp://a.example/ HTTP/1.1",
                "GET http://a.example/ HTTP/1.1\r\n folded",
                "GET http://a.example/ HTTP/1.1\r\nContent-Length: 1\r\nTransfer-Encoding: chunked",
                "GET http://a.example/ HTTP/1.1\r\nContent-Length: -1"
            })
    void aRequestThatCouldBeReadInTwoWaysIsRefused(String head) throws IOException {
        rules.list(List.of("a.example"));
        assertThat(send(head + "\r\n\r\n", Map.of())).startsWith("HTTP/1.1 400 ");
    }
}
