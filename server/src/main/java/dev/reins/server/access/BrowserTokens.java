package dev.reins.server.access;

import dev.reins.client.json.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * Issues and checks what the page sends in place of the server's token: an expiry and the address, signed with that
 * token. Nothing is stored, so one outlasts a restart and ends with the token.
 * <p>The page keeps it in its origin's storage and adds it to each request itself. It must never be a cookie, which a
 * browser would also send to every other port of the host.
 */
record BrowserTokens(ServerCredential credential, LoginCodes codes) {
    static final String PATH = "/api/browser-token";
    static final String HEADER = "Reins-Browser-Token";

    /**
     * A page cannot give a WebSocket a header, so it offers this subprotocol, and its browser token as a second one.
     */
    static final String SUBPROTOCOL = "reins";

    private static final Duration LIFE = Duration.ofDays(30);
    private static final int MAX_REQUEST_BYTES = 64 * 1024;

    /** Answers a request for a new one, which has the server's {@code token}, a {@code code} or a browser token. */
    void issue(Request request, Response response, Callback callback) throws IOException {
        Json offer = offerOf(request);
        String token = offer.get("token").string();
        String code = offer.get("code").string();
        boolean admitted = token != null
                ? credential.token().matches(token.strip())
                : (code != null && codes.redeem(code)) || isShown(request);
        Json answer;
        if (admitted) {
            Instant end = credential.clock().instant().plus(LIFE);
            answer = Json.object("token", credential.token().signedGrant(subject(request), end));
        } else {
            response.setStatus(401);
            response.getHeaders().put(HttpHeader.WWW_AUTHENTICATE, "Bearer");
            String badCode = code != null ? "That code has been used, or has expired." : "";
            String reason = token != null ? AccessFilter.WRONG_TOKEN : badCode;
            answer =
                    Json.object("reason", reason, "shared", !credential.access().isOwner());
        }
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/json");
        Content.Sink.write(response, true, answer.toString(), callback);
    }

    private static Json offerOf(Request request) throws IOException {
        byte[] body = Request.asInputStream(request).readNBytes(MAX_REQUEST_BYTES);
        try {
            return Json.parse(new String(body, StandardCharsets.UTF_8));
        } catch (IllegalArgumentException e) {
            throw new HttpError(400, "A request to sign in is one short JSON object.");
        }
    }

    boolean isShown(Request request) {
        Instant now = credential.clock().instant();
        return Stream.concat(request.getHeaders().getValuesList(HEADER).stream(), subprotocols(request).stream())
                .anyMatch(shown -> credential.token().verifies(shown, subject(request), now));
    }

    static List<String> subprotocols(Request request) {
        return request.getHeaders().getCSV(HttpHeader.SEC_WEBSOCKET_SUBPROTOCOL, false);
    }

    private static String subject(Request request) {
        return "browser " + request.getHttpURI().getAuthority();
    }
}
