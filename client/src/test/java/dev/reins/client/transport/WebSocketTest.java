package dev.reins.client.transport;

import static dev.reins.client.process.Processes.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.failure.AcpException;
import dev.reins.client.model.Room.Peer;
import dev.reins.client.transport.FakeServer.Exchange;
import java.io.IOException;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("FutureReturnValueIgnored")
class WebSocketTest {
    @AutoClose
    private final FakeServer server = new FakeServer();

    private final RecordingReceiver heard = new RecordingReceiver();
    private final RemoteAgent agent = RemoteAgent.at(server.url("ws"));

    WebSocketTest() throws IOException {}

    private static CompletableFuture<Transport.Channel> open(RemoteAgent target, RecordingReceiver receiver) {
        return CompletableFuture.supplyAsync(
                () -> target.open(receiver),
                work -> Thread.ofPlatform().daemon().start(work));
    }

    @Test
    void aMessageIsOneFrameHoweverItIsCutOrLaidOut() throws Exception {
        var channel = open(agent, heard);
        Exchange peer = server.next().upgrade("");
        peer.send("{\n \"a\": 1\r\n}\r\n");
        peer.send(0x02, new byte[] {'"', (byte) 0xC3});
        peer.send(0x80, new byte[] {(byte) 0xA9, '"'});
        peer.send("\n");
        peer.send("last");
        heard.awaitFrame("last");
        assertThat(heard.frames).containsExactly("{  \"a\": 1  }", "\"é\"", "last");

        String large = "x" + "😀".repeat(200_000);
        var received = CompletableFuture.runAsync(() -> assertThatReceived(peer, large));
        channel.get().send(large);
        received.get();
        channel.get().close();
        assertThat(peer.receive()).isEqualTo("close");
        assertThat(heard.reasons).containsExactly("The connection to " + agent + " was closed.");
    }

    private static void assertThatReceived(Exchange peer, String expected) {
        try {
            assertThat(peer.receive().equals(expected)).isTrue();
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    @Test
    void headersTheSeatAndCookiesGoToTheServer() throws Exception {
        RemoteAgent seated =
                agent.withHeader("Authorization", "Bearer t0ken").withRoom("r-1", new Peer("a&b", "Zoë K", null));
        var first = open(seated, heard);
        Exchange peer = server.next().upgrade("Set-Cookie: node=7; Path=/; Max-Age=60\r\n");
        first.get().abort();
        assertThat(peer.line).startsWith("GET /acp?session=r-1&peer_id=a%26b&peer_name=Zo%C3%AB%20K ");
        assertThat(peer.headers).containsEntry("Authorization", "Bearer t0ken");
        assertThat(seated.peer()).isEqualTo(new Peer("a&b", "Zoë K", null));

        var second = open(seated, new RecordingReceiver());
        assertThat(server.next().upgrade("").headers).containsEntry("Cookie", "node=7");
        second.get().abort();
    }

    @ParameterizedTest
    @CsvSource({
        "401,did not accept the token",
        "403,does not let this client in",
        "404,no ACP endpoint",
        "302,Redirects"
    })
    void aRefusalSaysWhyAndShowsNoSecret(int status, String advice) throws Exception {
        var channel = open(
                RemoteAgent.at(server.url("ws") + "?token=inTheQuery").withHeader("Authorization", "Bearer inAHeader"),
                heard);
        server.next().answer(status, "Location: /other\r\n", "no inTheQuery, no inAHeader");
        assertThatThrownBy(channel::get)
                .cause()
                .isInstanceOf(AcpException.class)
                .hasNoCause()
                .hasMessageContainingAll("HTTP " + status, advice)
                .hasMessageNotContainingAny("inTheQuery", "inAHeader");
    }

    @ParameterizedTest
    @CsvSource({
        "4409,^The server.*4409: why.*in the room already.",
        "1011,^The server.*Its agent ended.*",
        "1001,^lost.*"
    })
    void aCloseCodeIsExplained(int code, String expected) throws Exception {
        var channel = open(agent, heard);
        server.next().upgrade("").closeWith(code, "why");
        assertThat(heard.awaitClosed()).matches(expected);
        assertThatThrownBy(() -> channel.get().send("{}")).isInstanceOf(IOException.class);
    }

    @RepeatedTest(10)
    void aConnectionThatBreaksOffIsLostAfterItsLastFrame() throws Exception {
        var channel = open(agent, heard);
        Exchange peer = server.next().upgrade("");
        channel.get();
        peer.send("last");
        peer.cut();
        assertThat(heard.awaitClosed()).startsWith("lost: The connection to " + agent + " was lost");
        assertThat(heard.frames).containsExactly("last");
    }

    @Test
    void aSilentServerIsPingedAndThenGivenUpEvenDuringAWrite() throws Exception {
        var channel = open(agent.withKeepAlive(Duration.ofMillis(100)), heard);
        assertThat(server.next().upgrade("").receiveOrPing()).isEqualTo("ping");
        assertThatThrownBy(() -> channel.get().send("x".repeat(32 << 20))).isInstanceOf(IOException.class);
        assertThat(heard.awaitClosed()).startsWith("lost").contains("no sign of life");
    }

    @Test
    void aSlowReceiverHoldsTheServerBackAndLosesNothing() throws Exception {
        CountDownLatch free = new CountDownLatch(1);
        AtomicInteger taken = new AtomicInteger();
        RecordingReceiver slow = new RecordingReceiver() {
            @Override
            public void frame(String text) {
                eventually().until(() -> free.getCount() == 0);
                taken.incrementAndGet();
            }
        };
        open(agent, slow);
        Exchange peer = server.next().upgrade("");
        AtomicInteger sent = new AtomicInteger();
        Thread.ofPlatform().daemon().start(() -> {
            try {
                for (byte[] mebibyte = "x".repeat(1 << 20).getBytes(UTF_8); sent.get() < 40; sent.incrementAndGet()) {
                    peer.send(FakeServer.TEXT, mebibyte);
                }
                peer.closeWith(1000, "");
            } catch (IOException e) {
                throw new AssertionError(e);
            }
        });
        eventually().until(() -> sent.get() >= 4);
        eventually().during(Duration.ofMillis(400)).until(() -> sent.get() < 40);
        free.countDown();
        assertThat(slow.awaitClosed()).contains("code 1000");
        assertThat(taken).hasValue(40);
    }

    @Test
    void aCertificateCountsOnlyIfItIsTrustedAndForThatHost(@TempDir Path folder) throws Exception {
        SSLContext tls = selfSigned(folder.resolve("keys.p12"));
        try (FakeServer secure = new FakeServer(tls.getServerSocketFactory())) {
            RemoteAgent target = RemoteAgent.at(secure.url("wss"));
            assertThatThrownBy(() -> target.open(heard)).hasMessageContaining("not signed by anyone");
            assertThatThrownBy(() -> RemoteAgent.at(secure.url("wss").replace("127.0.0.1", "localhost"))
                            .withTls(tls)
                            .open(heard))
                    .hasMessageContaining("certificate is not valid");
            open(target.withTls(tls), heard);
            secure.next().upgrade("").send("secret");
            heard.awaitFrame("secret");
        }
    }

    private static SSLContext selfSigned(Path file) throws Exception {
        String arguments = "-genkeypair -keyalg EC -dname CN=test -ext san=ip:127.0.0.1 -storepass password -keystore";
        ProcessBuilder keytool = new ProcessBuilder(System.getProperty("java.home") + "/bin/keytool");
        keytool.command().addAll(List.of(arguments.split(" ")));
        keytool.command().add(file.toString());
        assertThat(keytool.start().waitFor()).isZero();
        KeyStore store = KeyStore.getInstance(file.toFile(), "password".toCharArray());
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(store, "password".toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return context;
    }

    @ParameterizedTest
    @ValueSource(strings = {"host:1/?token=s3cret", "ftp://u:s3cret@h/", "ws://h/a b?token=s3cret", "ws://:1/?s3cret"})
    void aMalformedUrlIsRefusedWithoutBeingQuoted(String url) {
        assertThatThrownBy(() -> RemoteAgent.at(url))
                .hasMessageContaining("should look like")
                .hasMessageNotContaining("s3cret");
    }

    @Test
    void aHeaderCannotSmuggleAnother() {
        assertThatThrownBy(() -> agent.withHeader("X-Key", "s3cret\r\nHost: other"))
                .hasMessageContaining("X-Key")
                .hasMessageNotContaining("s3cret");
    }
}
