package dev.reins.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.failure.AcpException;
import dev.reins.client.transport.Transport;
import dev.reins.server.access.ListenConfig;
import dev.reins.server.access.Token;
import dev.reins.store.input.UsageException;
import dev.reins.store.masking.Masker;
import dev.reins.testkit.ScriptedAgent;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GateTest {
    private static final String INITIALIZE = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"initialize\",\"params\":{}}";
    private static final String BEARER = "Authorization: Bearer " + HubFixture.TOKEN;

    private final AtomicInteger started = new AtomicInteger();
    private HubFixture fixture;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        fixture = new HubFixture(folder);
    }

    @AfterEach
    void stop() {
        fixture.close();
    }

    private void serve() {
        fixture.serve((Transport) receiver -> {
            started.incrementAndGet();
            return ScriptedAgent.playing(agent -> agent.initialize()).open(receiver);
        });
    }

    /** By hand, because the JDK's client chooses the Host itself. */
    private int status(String request, String body, String... headers) throws IOException {
        int port = fixture.hub.httpUri().getPort();
        String head = String.join("\r\n", headers);
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream()
                    .write((request + " HTTP/1.1\r\n"
                                    + (head.contains("Host:") ? "" : "Host: localhost:" + port + "\r\n") + head
                                    + "\r\nContent-Length: " + body.length() + "\r\n\r\n" + body)
                            .getBytes(UTF_8));
            String line = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
            return Integer.parseInt(line.substring(9, 12));
        }
    }

    private List<Integer> everyWayIn(String query, String header) throws IOException {
        String upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                + "Sec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==";
        return List.of(
                status("POST /acp?" + query, INITIALIZE, header, "Content-Type: application/json"),
                status("GET /acp?" + query, "", header, upgrade),
                status("GET /acp?room=r&peer_id=p&" + query, "", header, upgrade),
                status("DELETE /acp?" + query, "", header),
                status("GET /healthz/../other?" + query, "", header));
    }

    @Test
    void aMissingOrWrongTokenGetsInNowhereAndStartsNoAgent() throws IOException {
        serve();
        for (String query :
                List.of("", "token=", "token=" + HubFixture.TOKEN + "x", "token=" + HubFixture.TOKEN.substring(1))) {
            assertThat(everyWayIn(query, "Accept: */*")).containsOnly(401);
        }
        assertThat(everyWayIn("", "Authorization: Bearer wrong")).containsOnly(401);
        assertThat(everyWayIn("", "Authorization: Basic " + HubFixture.TOKEN)).containsOnly(401);
        assertThat(status("GET /acp?token=%zz", "", "Accept: */*")).isEqualTo(400);
        assertThat(started).hasValue(0);
        assertThat(status("GET /healthz", "", "Accept: */*")).isEqualTo(200);
        assertThat(everyWayIn("", BEARER)).containsExactly(200, 101, 101, 400, 404);
        assertThat(started).hasValue(1);
    }

    @Test
    void aForeignOriginOrHostGetsInNowhereEvenWithTheToken() throws IOException {
        serve();
        int port = fixture.hub.httpUri().getPort();
        for (String header : List.of(
                "Origin: https://example.com",
                "Origin: null",
                "Origin: http://localhost:" + (port - 1),
                "Origin: https://localhost:" + port,
                "Origin: http://localhost:" + port + ".example.com",
                "Host: example.com:" + port,
                "Host: localhost.example.com",
                "Host: example.com\r\nOrigin: http://example.com")) {
            assertThat(everyWayIn("token=" + HubFixture.TOKEN, header))
                    .as(header)
                    .containsOnly(403);
        }
        assertThat(started).hasValue(0);
        assertThat(everyWayIn("token=" + HubFixture.TOKEN, "Origin: http://localhost:" + port))
                .startsWith(200, 101);
    }

    @Test
    void theHostsAndOriginsThatAreAllowedGetIn() throws IOException {
        fixture.exposure = new ListenConfig(
                ListenConfig.LOOPBACK,
                0,
                null,
                true,
                List.of("Hub.example.com:443"),
                List.of("https://App.example.com/"));
        serve();
        assertThat(everyWayIn("", BEARER + "\r\nHost: hub.example.com\r\nOrigin: https://hub.example.com"))
                .startsWith(200, 101);
        assertThat(everyWayIn("", BEARER + "\r\nHost: hub.example.com\r\nOrigin: http://hub.example.com"))
                .containsOnly(403);
        assertThat(everyWayIn("", BEARER + "\r\nOrigin: https://app.example.com"))
                .startsWith(200, 101);
        assertThat(everyWayIn("", "Origin: https://app.example.com")).containsOnly(401);
        assertThat(status("OPTIONS /acp", "", "Origin: https://app.example.com"))
                .isEqualTo(204);
        assertThat(status("OPTIONS /acp", "", "Origin: https://example.com")).isEqualTo(403);
    }

    @Test
    void listeningBeyondLoopbackNeedsTlsOrAProxy() {
        assertThatThrownBy(() -> new ListenConfig("0.0.0.0", 0, null, false, List.of(), List.of()))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("--behind-proxy");
        assertThatThrownBy(() -> new ListenConfig(ListenConfig.LOOPBACK, 0, null, false, List.of(), List.of("*")))
                .hasMessageContaining("--allow-origin");
    }

    @Test
    void aTokenIsMadeOnceAndKeptPrivate() throws IOException {
        fixture.env.put("REINS_TOKEN", "");
        Path file = Path.of(Token.of(fixture.environment()).toString());
        String token = Files.readString(file).strip();
        assertThat(token).hasSizeGreaterThan(40);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");

        Files.writeString(file, "\uFEFF" + token + "\r\n\r\n");
        serve();
        assertThat(status("GET /?token=" + token, "", "Accept: */*")).isEqualTo(303);
        assertThat(status("GET /?token=", "", "Accept: */*")).isEqualTo(401);
        assertThat(fixture.workbench.masker().text(token)).isEqualTo(Masker.MASK);

        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
        assertThatThrownBy(() -> Token.of(fixture.environment())).hasMessageContaining("Other users");
    }

    @Test
    void aPortThatIsTakenIsNamed() {
        serve();
        try (Hub first = fixture.hub) {
            fixture.exposure = ListenConfig.loopback(first.httpUri().getPort());
            assertThatThrownBy(this::serve).isInstanceOf(AcpException.class).hasMessageContaining("--port");
        }
    }
}
