package dev.reins.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.server.access.Access;
import dev.reins.server.access.AuthenticatedRoute;
import dev.reins.server.access.ListenConfig;
import dev.reins.server.access.ServerCredential;
import dev.reins.server.access.Token;
import dev.reins.server.access.WebServer;
import dev.reins.server.assets.Assets;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.zip.GZIPInputStream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** How a browser gets in, and what it is served. */
class DoorTest {
    private static final String TOKEN = "token-4-the-tests";
    private static final String BROWSER = "Reins-Browser-Token";

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final List<WebServer> servers = new ArrayList<>();
    private volatile Instant now = Instant.parse("2030-01-01T00:00:00Z");
    private WebServer web = start(0, TOKEN, new Access.OwnerAccess());

    private WebServer start(int port, String token, Access access) {
        AuthenticatedRoute who = new AuthenticatedRoute() {
            @Override
            protected boolean handle(Access asking, Request request, Response response, Callback callback) {
                if (!Request.getPathInContext(request).equals("/who")) {
                    return false;
                }
                Content.Sink.write(response, true, asking.toString(), callback);
                return true;
            }
        };
        servers.add(new WebServer(
                ListenConfig.loopback(port),
                new ServerCredential(Token.ofLink(token), access, () -> now),
                new Assets(),
                List.of(who)));
        return servers.getLast();
    }

    @AfterEach
    void stop() {
        http.shutdownNow();
        servers.forEach(WebServer::close);
    }

    private HttpResponse<byte[]> get(String path, String... headers) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(web.uri() + path));
        return http.send(
                (headers.length == 0 ? request : request.headers(headers)).build(),
                HttpResponse.BodyHandlers.ofByteArray());
    }

    private int status(String path, String... headers) throws Exception {
        return get(path, headers).statusCode();
    }

    private static String header(HttpResponse<?> response, String name) {
        return response.headers().firstValue(name).orElse("");
    }

    private static String text(HttpResponse<byte[]> response) {
        return new String(response.body(), UTF_8);
    }

    private String newCode(WebServer server) {
        return URI.create(server.pageAddress().oneTimeLink(now)).getQuery().substring("code=".length());
    }

    private HttpResponse<byte[]> signIn(Json offer, String... headers) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(web.uri() + "/api/browser-token"))
                .POST(HttpRequest.BodyPublishers.ofString(offer.toString()));
        return http.send(
                (headers.length == 0 ? request : request.headers(headers)).build(),
                HttpResponse.BodyHandlers.ofByteArray());
    }

    private String browserToken(Json offer, String... headers) throws Exception {
        return Json.parse(text(signIn(offer, headers))).get("token").string("none");
    }

    private String browserToken() throws Exception {
        return browserToken(Json.object("token", " " + TOKEN + "\n"));
    }

    @Test
    void aLinkLeadsByACodeToABrowserTokenThatIsNotTheHubsAndNoCookieIsSet() throws Exception {
        HttpResponse<byte[]> redirect = get("/?session=a%26b&token=" + TOKEN);
        assertThat(redirect.statusCode()).isEqualTo(303);
        String address = header(redirect, "Location");
        assertThat(address).startsWith("/?session=a%26b&code=").doesNotContain(TOKEN);
        HttpResponse<byte[]> page = get(address);
        assertThat(page.statusCode()).isEqualTo(200);
        HttpResponse<byte[]> issued = signIn(Json.object("code", address.split("code=", 2)[1]));
        assertThat(List.of(redirect, page, issued))
                .allSatisfy(
                        response -> assertThat(header(response, "Set-Cookie")).isEmpty());

        String browser = Json.parse(text(issued)).get("token").string("");
        assertThat(browser).doesNotContain(TOKEN);
        assertThat(text(get("/who", BROWSER, browser))).isEqualTo(new Access.OwnerAccess().toString());
        assertThat(status("/who", "Authorization", "Bearer " + browser)).isEqualTo(401);
        assertThat(status("/who", BROWSER, TOKEN)).isEqualTo(401);
        assertThat(status("/who", BROWSER, "2" + browser.substring(1))).isEqualTo(401);
        assertThat(status("/?token=wrong", BROWSER, browser)).isEqualTo(401);
        assertThat(signIn(Json.object("token", "wrong"), BROWSER, browser).statusCode())
                .isEqualTo(401);
    }

    @Test
    void aCookieOfAnEarlierVersionIsWorthNothingInAnyPlace() throws Exception {
        long end = now.plus(Duration.ofDays(30)).getEpochSecond();
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(TOKEN.getBytes(UTF_8), mac.getAlgorithm()));
        byte[] signature = mac.doFinal((end + " cookie " + web.uri().getAuthority()).getBytes(UTF_8));
        String old = end + "." + Base64.getUrlEncoder().withoutPadding().encodeToString(signature);
        String name = "reins-" + web.uri().getPort() + "=";
        for (List<String> shown : List.of(
                List.of("Cookie", name + old), List.of("Cookie", name + browserToken()), List.of(BROWSER, old))) {
            String[] headers = {
                shown.get(0), shown.get(1), "Origin", web.uri().toString(), "Sec-Fetch-Site", "same-origin"
            };
            assertThat(status("/who", headers)).isEqualTo(401);
            assertThat(signIn(Json.object("code", old), headers).statusCode()).isEqualTo(401);
        }
    }

    @Test
    void aBrowserTokenOutlastsARestartButNeitherTheHubsTokenNorAMonthWithoutUse() throws Exception {
        String browser = browserToken();
        int port = web.uri().getPort();
        web.close();
        web = start(port, "another-token", new Access.OwnerAccess());
        assertThat(status("/who", BROWSER, browser)).isEqualTo(401);
        web.close();
        web = start(port, TOKEN, new Access.OwnerAccess());
        now = now.plus(Duration.ofDays(29));
        String renewed = browserToken(Json.object(), BROWSER, browser);
        now = now.plus(Duration.ofDays(2));
        assertThat(status("/who", BROWSER, browser)).isEqualTo(401);
        assertThat(signIn(Json.object(), BROWSER, browser).statusCode()).isEqualTo(401);
        assertThat(status("/who", BROWSER, renewed)).isEqualTo(200);
    }

    @Test
    void aBrowserTokenIsGoodForOnePort() throws Exception {
        String owner = browserToken();
        web = start(0, TOKEN, new Access.GuestAccess("s"));
        assertThat(status("/who", BROWSER, owner)).isEqualTo(401);
        assertThat(text(get("/who", BROWSER, browserToken()))).isEqualTo(new Access.GuestAccess("s").toString());
    }

    @Test
    void theCookiesOfOtherProgramsOnTheHostLockNobodyOut() throws Exception {
        String browser = browserToken();
        for (String other : List.of("a={\"b\":[1, 2]}", "a=\"open", "bare", "a b=c\\", "a=" + "x".repeat(20_000))) {
            assertThat(status("/who", "Cookie", other, BROWSER, browser))
                    .as(other)
                    .isEqualTo(200);
        }
    }

    @Test
    void aCodeWorksOnceAndForAMinute() throws Exception {
        String code = newCode(web);
        assertThat(status("/who?code=" + code)).isEqualTo(401);
        assertThat(status("/who", BROWSER, browserToken(Json.object("code", code))))
                .isEqualTo(200);
        String late = newCode(web);
        now = now.plusSeconds(30);
        String foreign = newCode(start(0, TOKEN, new Access.OwnerAccess()));
        for (String wrong : List.of(code, late.replace("~", "~0"), foreign)) {
            assertThat(signIn(Json.object("code", wrong)).statusCode()).isEqualTo(401);
        }
        now = now.plusSeconds(31);
        HttpResponse<byte[]> refusal = signIn(Json.object("code", late));
        assertThat(refusal.statusCode()).isEqualTo(401);
        assertThat(text(refusal)).contains("has expired");
    }

    @Test
    void anotherSiteMayOnlyLinkToThePage() throws Exception {
        String browser = browserToken();
        assertThat(status("/who", BROWSER, browser, "Origin", "http://127.0.0.1:1"))
                .isEqualTo(403);
        assertThat(signIn(Json.object("token", TOKEN), "Origin", "http://127.0.0.1:1")
                        .statusCode())
                .isEqualTo(403);
        assertThat(status("/who", BROWSER, browser, "Origin", web.uri().toString()))
                .isEqualTo(200);
        for (String destination : List.of("image", "script", "iframe", "document")) {
            String[] headers = {BROWSER, browser, "Sec-Fetch-Site", "same-site", "Sec-Fetch-Dest", destination};
            assertThat(status("/who", headers)).isEqualTo(403);
            assertThat(status("/", headers)).isEqualTo(destination.equals("document") ? 200 : 403);
        }
    }

    @Test
    void everyBareNameLeadsToAModuleThatIsCompressedAndRevalidated() throws Exception {
        HttpResponse<byte[]> page = get("/", "Accept", "text/html");
        assertThat(header(page, "Content-Security-Policy"))
                .startsWith("default-src 'none'; script-src 'self' 'sha256-")
                .doesNotContain("unsafe-eval", "http", "*");
        assertThat(status("/", "Accept", "text/html", "If-None-Match", header(page, "ETag")))
                .isEqualTo(304);
        Json imports = Json.parse(text(page).split("<script type=\"importmap\">|</script>", 3)[1])
                .get("imports");
        for (String name : List.of("preact", "preact/hooks", "htm/preact", "highlight.js", "mermaid")) {
            String address = imports.get(name).string("");
            assertThat(unzip(get(address, "Accept-Encoding", "br, gzip")))
                    .contains("export")
                    .isEqualTo(text(get(address)));
        }
    }

    private static String unzip(HttpResponse<byte[]> response) throws IOException {
        return new String(new GZIPInputStream(new ByteArrayInputStream(response.body())).readAllBytes(), UTF_8);
    }

    @Test
    void nothingElseOnTheClassPathIsServed() throws Exception {
        String browser = browserToken();
        for (String path : List.of(
                "/../Hub.class",
                "/../../diagnostics/check/shapes.json",
                "/%2e%2e/%2e%2e/diagnostics/check/shapes.json",
                "/..%2f..%2fdiagnostics/check/shapes.json",
                "/index.html",
                "/lib/",
                "/missing.mjs")) {
            assertThat(status(path, BROWSER, browser)).as(path).isIn(400, 404);
        }
    }
}
