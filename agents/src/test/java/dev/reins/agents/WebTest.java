package dev.reins.agents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.reins.agents.machine.Machine;
import dev.reins.agents.web.DownloadUrls;
import dev.reins.agents.web.HttpFetcher;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WebTest extends MachineFixture {
    private String get(URI address, Duration stall) throws IOException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        new HttpFetcher(Machine.with(env), stall).get(address, null, 1 << 20, body, (bytes, total) -> {});
        return body.toString(UTF_8);
    }

    private String get(URI address) throws IOException {
        return get(address, Duration.ofSeconds(20));
    }

    /** Sends every request to the site, so that a name which is used here can reach nothing else. */
    private void useProxy() {
        env.put("no_proxy", "other.invalid");
        env.put("http_proxy", site.at("").toString());
        env.put("https_proxy", site.at("").toString());
    }

    @ParameterizedTest
    @CsvSource({
        "https://a.invalid/x,        true",
        "http://localhost:1/x,       true",
        "http://127.0.0.9/x,         true",
        "http://[::1]:1/x,           true",
        "http://a.invalid/x,         false",
        "http://127.0.0.1.invalid/x, false",
        "http://127.0.0.1@a.invalid, false",
        "https://a.invalid:99999/x,  false",
        "file:///x,                  false",
        "x,                          false"
    })
    void onlyHttpsAndLoopbackAreSafe(URI address, boolean safe) {
        assertThat(DownloadUrls.isSafe(address)).isEqualTo(safe);
    }

    @Test
    void aRedirectToPlainHttpIsNotFollowed() {
        useProxy();
        URI address = site.redirect("/a", "http://b.invalid/b?token=secret");
        assertThatThrownBy(() -> get(address))
                .hasMessageContaining("redirects to http://b.invalid/b, which is not HTTPS");
        assertThat(site.requests).hasSize(1);
    }

    @Test
    void aServerIsTrustedOnceSslCertFileNamesItsCertificate() throws Exception {
        Path store = folder.resolve("keys.p12");
        ProcessBuilder keytool = new ProcessBuilder(System.getProperty("java.home") + "/bin/keytool");
        String arguments =
                "-genkeypair -keyalg EC -alias a -dname CN=a -ext san=ip:127.0.0.1 -storepass secret -keystore";
        keytool.command().addAll(List.of(arguments.split(" ")));
        keytool.command().add(store.toString());
        assertThat(keytool.start().waitFor()).isZero();
        KeyStore keys = KeyStore.getInstance(store.toFile(), "secret".toCharArray());
        KeyManagerFactory managers = KeyManagerFactory.getInstance("PKIX");
        managers.init(keys, "secret".toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(managers.getKeyManagers(), null, null);
        HttpsServer server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(context));
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write('x');
            }
        });
        server.start();
        try {
            URI address = URI.create("https://127.0.0.1:" + server.getAddress().getPort() + "/");
            env.put("SSL_CERT_FILE", "");
            assertThatThrownBy(() -> get(address)).isInstanceOf(SSLHandshakeException.class);
            Path pem = folder.resolve("own.pem");
            env.put("SSL_CERT_FILE", pem.toString());
            assertThatThrownBy(() -> get(address)).hasMessageContaining("SSL_CERT_FILE cannot be read");
            Files.writeString(pem, "");
            assertThatThrownBy(() -> get(address)).hasMessageContaining("holds no certificates");
            String encoded = Base64.getMimeEncoder()
                    .encodeToString(keys.getCertificate("a").getEncoded());
            Files.writeString(pem, "# Ours\n-----BEGIN CERTIFICATE-----\n" + encoded + "\n-----END CERTIFICATE-----\n");
            assertThat(get(address)).isEqualTo("x");
        } finally {
            server.stop(0);
        }
    }

    @Test
    void aLoopOfRedirectsEnds() {
        assertThatThrownBy(() -> get(site.redirect("/a", "/a"))).hasMessageContaining("more than 10 times");
    }

    @Test
    void aServerThatStallsInTheBodyTimesOut() {
        assertThatThrownBy(() -> get(site.stall("/a", new byte[100]), Duration.ofMillis(200)))
                .isInstanceOf(SocketTimeoutException.class);
    }

    @Test
    void aBodyThatEndsEarlyFails() {
        URI address = site.handle("/a", exchange -> {
            exchange.sendResponseHeaders(200, 100);
            exchange.getResponseBody().write(new byte[10]);
            exchange.getResponseBody().flush();
        });
        assertThatThrownBy(() -> get(address)).isInstanceOf(IOException.class);
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 2 << 20})
    void aBodyPastTheLimitFailsWhetherOrNotItIsDeclared(long declared) {
        URI address = site.handle("/a", exchange -> {
            exchange.sendResponseHeaders(200, declared);
            exchange.getResponseBody().write(new byte[2 << 20]);
        });
        assertThatThrownBy(() -> get(address)).hasMessageContaining("limit of 1 MiB");
    }

    @Test
    void aProxyGetsTheRequestAndItsPassword() throws Exception {
        useProxy();
        env.put("http_proxy", "me:p%40ss@" + site.at("").getAuthority());
        URI address = site.handle("/a", exchange -> {
            String credentials = exchange.getRequestHeaders().getFirst("Proxy-Authorization");
            exchange.getResponseHeaders().set("Proxy-Authenticate", "Basic realm=\"proxy\"");
            exchange.sendResponseHeaders(credentials == null ? 407 : 200, 0);
            exchange.getResponseBody().write(String.valueOf(credentials).getBytes(UTF_8));
        });
        assertThat(get(address)).isEqualTo("Basic " + Base64.getEncoder().encodeToString("me:p@ss".getBytes(UTF_8)));
        assertThat(site.requests).containsOnly(address.toString());
    }

    @Test
    void httpsIsTunnelledThroughTheProxy() throws Exception {
        try (ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                ExecutorService threads = Executors.newCachedThreadPool()) {
            useProxy();
            env.put("https_proxy", "");
            env.put("HTTPS_PROXY", "http://127.0.0.1:" + proxy.getLocalPort());
            var request = threads.submit(() -> {
                try (Socket socket = proxy.accept()) {
                    String line = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
                    socket.getOutputStream().write("HTTP/1.1 403 No\r\n\r\n".getBytes(UTF_8));
                    return line;
                }
            });
            assertThatThrownBy(() ->
                            get(URI.create("https://localhost:" + site.at("").getPort() + "/a")))
                    .hasMessageContaining("403");
            assertThat(request.get()).startsWith("CONNECT localhost:");
        }
    }
}
