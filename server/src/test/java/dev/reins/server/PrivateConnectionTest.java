package dev.reins.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reins.client.json.Json;
import dev.reins.client.transport.AgentCommand;
import dev.reins.server.peer.PeerConnection;
import dev.reins.server.transport.PeerTimeouts;
import dev.reins.testkit.ScriptedAgent;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrivateConnectionTest {
    private HubFixture fixture;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        fixture = new HubFixture(folder);
    }

    @AfterEach
    void stop() {
        fixture.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ws", "http"})
    void aTurnPassesInPlainAcpAndTheAgentEndsWithTheLine(String transport) {
        String large = "é😀".repeat(100_000);
        ScriptedAgent agent = fixture.serve(peer -> {
            peer.write("Starting up\n{\"level\":\"info\",\"method\":\"GET\"}\n");
            assertThat(peer.open()
                            .at("params", "prompt")
                            .items()
                            .getFirst()
                            .get("text")
                            .string())
                    .isEqualTo(large);
            peer.say(peer.requestPermission(Json.object("toolCallId", "t"), "allow_once", "reject_once"));
            peer.say(peer.result("fs/read_text_file", Json.object("path", "/a"))
                    .get("content")
                    .string());
            peer.end();
            peer.linger();
        });
        try (TestPeer peer = fixture.connect(transport)) {
            assertThat(peer.open(fixture.workspace)).isEqualTo(Json.object("sessionId", "s1"));
            int prompt = peer.prompt(large);
            peer.choose(peer.expect("session/request_permission"), "allow_once");
            peer.answer(peer.expect("fs/read_text_file"), Json.object("content", large));

            assertThat(peer.replyTo(prompt).at("result", "stopReason").string()).isEqualTo("end_turn");
            assertThat(peer.chunks()).containsExactly("allow_once", large);
            assertThat(peer.all()).hasSize(7);
        }
        agent.verify();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ws", "http"})
    void anAgentThatCannotStartFailsTheHandshakeWithTheCause(String transport) {
        fixture.serve(AgentCommand.of(List.of("no-such-agent-program")));
        Json reply = fixture.connect(transport).call("initialize", Json.object());
        assertThat(reply.at("error", "message").string()).contains("no-such-agent-program");
    }

    @Test
    void anAgentThatDiesFailsTheOpenCallsAndClosesTheSocket() {
        fixture.serve(peer -> {
            peer.open();
            peer.say("so far");
            peer.hangUp();
        });
        SocketPeer peer = fixture.socket("");
        peer.open(fixture.workspace);
        assertThat(peer.replyTo(peer.prompt("go")).get("error").isObject()).isTrue();
        assertThat(peer.chunks()).containsExactly("so far");
        assertThat(peer.closed.join()).isEqualTo(1011);
    }

    @Test
    void noiseIsDroppedAndAnyLayoutReachesTheAgentOnOneLine() {
        ScriptedAgent agent = fixture.serve(peer -> {
            peer.initialize();
            peer.linger();
        });
        try (SocketPeer peer = fixture.socket("")) {
            peer.socket.sendText("not JSON", true).join();
            assertThat(peer.errorCode("session/new", TestPeer.in(fixture.workspace)))
                    .isEqualTo(-32600);
            byte[] batch = "[{\r\n \"id\": 7,\n \"method\": \"initialize\", \"params\": {}\n}]\r\n".getBytes(UTF_8);
            peer.socket.sendBinary(ByteBuffer.wrap(batch), true).join();
            assertThat(peer.replyTo(7).get("result").isObject()).isTrue();
        }
        assertThat(agent.received()).hasSize(1);
    }

    @Test
    void aMessagePastTheLimitClosesTheSocket() {
        fixture.serve();
        SocketPeer peer = fixture.socket("");
        for (int i = 0; i < PeerConnection.MAX_MESSAGE_BYTES >> 20; i++) {
            peer.socket.sendBinary(ByteBuffer.allocate(1 << 20), false).join();
        }
        peer.socket.sendBinary(ByteBuffer.allocate(1), false).join();
        assertThat(peer.closed.join()).isEqualTo(1009);
    }

    @Test
    void aSlowPeerHoldsItsAgentBackAndLosesNothing() {
        AtomicInteger said = new AtomicInteger();
        String megabyte = "x".repeat(1 << 20);
        fixture.serve(peer -> {
            peer.open();
            while (said.incrementAndGet() <= 20) {
                peer.say(megabyte);
            }
            peer.end();
        });
        SocketPeer peer = fixture.socket("");
        peer.open(fixture.workspace);
        peer.reading = false;
        int prompt = peer.prompt("go");
        int[] seen = {-1};
        await().pollInterval(Duration.ofMillis(300)).until(() -> {
            int before = seen[0];
            seen[0] = said.get();
            return before == seen[0] && before > 2;
        });
        assertThat(said).hasValueLessThan(20);

        peer.reading = true;
        peer.socket.request(1);
        peer.replyTo(prompt);
        assertThat(peer.chunks()).hasSize(20);
    }

    @Test
    void httpPutsEachMessageOnAStreamThatThePeerReads() {
        fixture.serve(peer -> {
            peer.open();
            peer.session("child").say("of a subagent");
            peer.say("of the session");
            peer.end();
            peer.answer(peer.expect("session/load"), Json.object());
            peer.linger();
        });
        HttpPeer peer = new HttpPeer(fixture.http, fixture.hub.httpUri());
        assertThat(peer.initialize().get("connectionId").string()).isEqualTo(peer.connection);
        peer.result("session/new", TestPeer.in(fixture.workspace));
        peer.replyTo(peer.prompt("go"));
        peer.result("session/load", TestPeer.in(fixture.workspace).with("sessionId", "s1"));

        Function<Json, String> name =
                message -> message.at("params", "sessionId").string("reply " + message.get("id"));
        assertThat(peer.streams.get("")).map(name).containsExactly("reply 2", "child", "reply 4");
        assertThat(peer.streams.get("s1")).map(name).containsExactly("s1", "reply 3");
    }

    @Test
    void httpNamesEachMistakeByItsStatus() {
        fixture.serve(peer -> {
            peer.initialize();
            peer.linger();
        });
        HttpPeer peer = new HttpPeer(fixture.http, fixture.hub.httpUri());
        String cancel = "{\"jsonrpc\":\"2.0\",\"method\":\"session/cancel\",\"params\":{\"sessionId\":\"s1\"}}";
        assertThat(peer.post("s1", cancel).statusCode()).isEqualTo(400);
        peer.initialize();
        assertThat(Stream.of(
                        peer.post("s1", cancel),
                        peer.post("", cancel),
                        peer.post("s2", cancel),
                        peer.post("s1", "{"),
                        peer.post("s1", "[" + cancel + "]"),
                        peer.send(peer.request("s1").POST(HttpRequest.BodyPublishers.ofString(cancel))),
                        peer.send(peer.request("")),
                        peer.send(peer.request("").header("Accept", "text/event-stream")),
                        peer.send(peer.request("").PUT(HttpRequest.BodyPublishers.noBody()))))
                .map(HttpResponse::statusCode)
                .containsExactly(202, 400, 400, 400, 501, 415, 406, 409, 405);
        peer.close();
        assertThat(peer.post("s1", cancel).statusCode()).isEqualTo(404);
    }

    @Test
    void aRefusalReachesAnHttp2ClientThatIsStillSendingItsBody() {
        fixture.serve(peer -> {
            peer.initialize();
            peer.linger();
        });
        HttpPeer peer = new HttpPeer(fixture.http, fixture.hub.httpUri());
        peer.initialize();
        var largerThanTheWindow = HttpRequest.BodyPublishers.ofByteArray(new byte[8 << 20]);

        var refusal = peer.send(peer.request("s1").POST(largerThanTheWindow));

        assertThat(refusal.version()).isEqualTo(HttpClient.Version.HTTP_2);
        assertThat(refusal.statusCode()).isEqualTo(415);
    }

    @Test
    void anHttpConnectionThatNobodyReadsEndsWithItsAgent() {
        fixture.timeouts = new PeerTimeouts(Duration.ofSeconds(10), Duration.ofMillis(200));
        ScriptedAgent agent = fixture.serve(peer -> {
            peer.initialize();
            peer.linger();
        });
        new HttpPeer(fixture.http, fixture.hub.httpUri())
                .post("", "{\"id\":1,\"method\":\"initialize\",\"params\":{}}");
        agent.verify();
    }

    @Test
    void aConnectionPastTheLimitIsRefusedUntilAnotherHasGone() {
        fixture.serve();
        List<SocketPeer> peers = Stream.generate(() -> fixture.socket(""))
                .limit(PeerRouter.MAX_PRIVATE_CONNECTIONS)
                .toList();
        peers.forEach(peer -> peer.call("_early", Json.object()));
        assertThat(fixture.socket("").closed.join()).isEqualTo(1013);
        peers.getFirst().close();
        await().until(() -> new HttpPeer(fixture.http, fixture.hub.httpUri())
                        .post("", "{\"id\":1,\"method\":\"initialize\",\"params\":{}}")
                        .statusCode()
                == 200);
    }

    @Test
    void shuttingDownTellsThePeerAndStopsTheAgent() {
        ScriptedAgent agent = fixture.serve(peer -> {
            peer.open();
            peer.say("working");
            peer.linger();
        });
        SocketPeer peer = fixture.socket("");
        peer.open(fixture.workspace);
        int prompt = peer.prompt("go");
        peer.expect("session/update");
        fixture.hub.close();
        assertThat(peer.replyTo(prompt).at("error", "message").string()).contains("shutting down");
        assertThat(peer.closed.join()).isEqualTo(1001);
        agent.verify();
    }
}
