package dev.reins.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.server.access.ListenConfig;
import dev.reins.server.access.Tls;
import dev.reins.store.input.UsageException;
import dev.reins.testkit.Script;
import java.net.URI;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
    private static final String PASSWORD = "for-the-test";

    private static String pem(String label, byte[] der) {
        return "-----BEGIN " + label + "-----\r\n" + Base64.getMimeEncoder().encodeToString(der) + "\r\n-----END "
                + label + "-----\r\n";
    }

    private static KeyStore selfSigned(Path file) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", file.toString()));
        command.addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=hub", "-ext", "san=ip:127.0.0.1"));
        command.addAll(List.of("-alias", "hub", "-storepass", PASSWORD));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        return KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    }

    @Test
    void bothTransportsWorkOverTlsAndAKeyOfAnotherCertificateIsRefused(@TempDir Path folder) throws Exception {
        KeyStore store = selfSigned(folder.resolve("store.p12"));
        Path both = Files.writeString(
                folder.resolve("both.pem"),
                pem("PRIVATE KEY", store.getKey("hub", PASSWORD.toCharArray()).getEncoded())
                        + pem("CERTIFICATE", store.getCertificate("hub").getEncoded()));
        KeyPairGenerator keys = KeyPairGenerator.getInstance("EC");
        Path other = Files.writeString(
                folder.resolve("other.pem"),
                pem("PRIVATE KEY", keys.generateKeyPair().getPrivate().getEncoded()));
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        HttpClient client = HttpClient.newBuilder().sslContext(context).build();
        Script greet = agent -> {
            agent.initialize();
            agent.newSession();
            agent.linger();
        };

        try (HubFixture fixture = new HubFixture(folder)) {
            fixture.exposure =
                    new ListenConfig(ListenConfig.LOOPBACK, 0, new Tls(both, other), false, List.of(), List.of());
            assertThatThrownBy(fixture::serve)
                    .isInstanceOf(UsageException.class)
                    .hasMessageContaining("another certificate");

            fixture.exposure =
                    new ListenConfig(ListenConfig.LOOPBACK, 0, new Tls(both, both), false, List.of(), List.of());
            fixture.serve(greet, greet);
            URI socket = URI.create(fixture.hub.socketUri() + "?token=" + HubFixture.TOKEN);
            HttpPeer http = new HttpPeer(client, fixture.hub.httpUri());
            assertThat(socket).hasScheme("wss");
            assertThat(http.post("", "{}").version()).isEqualTo(HttpClient.Version.HTTP_2);
            assertThat(List.of(http, new SocketPeer(client.newWebSocketBuilder(), socket)))
                    .map(peer -> peer.open(fixture.workspace).get("sessionId").string())
                    .containsExactly("s1", "s1");
        } finally {
            client.shutdownNow();
        }
    }
}
