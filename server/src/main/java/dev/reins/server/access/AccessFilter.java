package dev.reins.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.net.URLEncoder;
import java.util.Locale;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.Fields;

/**
 * Checks each request before any route: it needs an allowed Host, an allowed Origin or none, and the token or a
 * {@linkplain BrowserTokens browser token}. The page's files need no secret, since a browser cannot send one for them
 * and they hold nothing of the user's. No cookie is set or read.
 */
final class AccessFilter extends Handler.Wrapper {
    static final String ACCESS = Access.class.getName();
    static final String WRONG_TOKEN = "That token is wrong, or no longer in use.";

    private static final String BEARER = "Bearer ";
    private static final String FETCH_SITE = "Sec-Fetch-Site";

    /** Whatever is not the workspace's own page runs no script, even if a browser is sent to it. */
    private static final HttpFields HARDENING = HttpFields.build()
            .put(HttpHeader.CACHE_CONTROL, "no-store")
            .put(
                    "Content-Security-Policy",
                    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self';"
                            + " base-uri 'none'; frame-ancestors 'none'")
            .put("X-Content-Type-Options", "nosniff")
            .put("X-Frame-Options", "DENY")
            .put("Referrer-Policy", "same-origin")
            .put("Cross-Origin-Opener-Policy", "same-origin")
            .put("Cross-Origin-Resource-Policy", "same-origin")
            .put("Permissions-Policy", "camera=(), microphone=(), geolocation=()")
            .asImmutable();

    private final ListenConfig config;
    private final ServerCredential credential;
    private final BrowserTokens browserTokens;

    private final Handler page;

    AccessFilter(ListenConfig config, ServerCredential credential, LoginCodes codes, Handler page, Handler routes) {
        super(routes);
        this.config = config;
        this.credential = credential;
        this.browserTokens = new BrowserTokens(credential, codes);

        this.page = page;
        installBean(page);
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        HttpFields.Mutable headers = response.getHeaders();
        headers.add(HARDENING);
        if ("/healthz".equals(Request.getPathInContext(request))) {
            headers.put(HttpHeader.CONTENT_TYPE, "text/plain");
            Content.Sink.write(response, true, "ok\n", callback);
            return true;
        }
        try {
            if (checkSite(request, headers) && request.getMethod().equals("OPTIONS")) {
                // A browser asks this without the token.
                headers.put("Access-Control-Allow-Methods", "GET, POST, DELETE");
                headers.put(
                        "Access-Control-Allow-Headers",
                        "Authorization, Content-Type, Acp-Connection-Id, Acp-Session-Id");
                response.setStatus(204);
                callback.succeeded();
            } else if (!serve(request, response, callback)) {
                throw new HttpError(404, "There is nothing here. The workspace is at /, and agents are at /acp.");
            }
        } catch (HttpError error) {
            if (error.status() == 401) {
                headers.put(HttpHeader.WWW_AUTHENTICATE, "Bearer");
            }
            if (isFromBrowserWindow(request)) {
                LoginPages.refuse(error, credential.access(), response, callback);
            } else {
                error.answer(response, callback);
            }
        }
        return true;
    }

    private boolean serve(Request request, Response response, Callback callback) throws Exception {
        String path = Request.getPathInContext(request);
        Fields query = Request.extractQueryParameters(request);
        if (isForRoot(request) && query.get("token") != null) {
            redirectWithCode(query, response, callback);
            return true;
        } else if (path.equals(BrowserTokens.PATH) && request.getMethod().equals("POST")) {
            browserTokens.issue(request, response, callback);
            return true;
        } else if (path.equals("/") && !isFromBrowserWindow(request) && query.get("code") == null) {
            // A program learns here whether its token is right. A browser is asked for it by the page.
            checkSecret(request, query);
        }
        if (page.handle(request, response, callback)) {
            return true;
        }
        checkSecret(request, query);
        request.setAttribute(ACCESS, credential.access());
        return super.handle(request, response, callback);
    }

    /** Whether the request is from a page of another site that is allowed. */
    private boolean checkSite(Request request, HttpFields.Mutable answer) {
        String host = requireNonNullElse(request.getHttpURI().getHost(), "");
        if (!config.allowsHost(host)) {
            throw new HttpError(403, "The hub does not answer to that Host. Start it with --allow-host to add one.");
        }
        String origin = String.join(",", request.getHeaders().getValuesList(HttpHeader.ORIGIN));
        if (!request.getHeaders().contains(HttpHeader.ORIGIN)) {
            // A page on another port counts as the same site.
            if (header(request, FETCH_SITE).endsWith("-site")
                    && !(isForRoot(request) && header(request, "Sec-Fetch-Dest").equals("document"))) {
                throw new HttpError(403, "Another site may only link to the workspace itself.");
            }
            return false;
        } else if (config.isOwnOrigin(origin, host, request.getHttpURI().getPort())) {
            return false;
        } else if (!config.origins().contains(origin.toLowerCase(Locale.ROOT))) {
            throw new HttpError(
                    403, "The hub does not answer to that Origin. Start it with --allow-origin to add one.");
        }
        answer.put("Access-Control-Allow-Origin", origin)
                .put("Access-Control-Allow-Credentials", "true")
                .put("Access-Control-Expose-Headers", "Acp-Connection-Id");
        return true;
    }

    /** Keeps the token out of the page's address. The page trades the code for its browser token. */
    private void redirectWithCode(Fields query, Response response, Callback callback) {
        if (!credential.token().matches(query.getValue("token").strip())) {
            throw new HttpError(401, WRONG_TOKEN);
        }
        String rest = query.stream()
                .filter(field -> !field.getName().matches("token|code"))
                .map(field -> URLEncoder.encode(field.getName(), UTF_8) + "="
                        + URLEncoder.encode(field.getValue(), UTF_8) + "&")
                .collect(joining());
        String code =
                LoginCodes.issue(browserTokens.codes().key, credential.clock().instant());
        response.setStatus(303);
        response.getHeaders().put(HttpHeader.LOCATION, "/?" + rest + "code=" + code);
        callback.succeeded();
    }

    /** A token that is offered has to be right, whatever browser token comes with it. */
    private void checkSecret(Request request, Fields query) {
        String header = header(request, "Authorization");
        String offered = header.regionMatches(true, 0, BEARER, 0, BEARER.length())
                ? header.substring(BEARER.length()).strip()
                : query.getValue("token");
        boolean admitted = offered == null
                ? browserTokens.isShown(request)
                : credential.token().matches(offered);
        if (!admitted && offered == null && request.getHeaders().contains(BrowserTokens.HEADER)) {
            throw new HttpError(401, "Reins no longer lets this window in. Reload it to sign in again.");
        } else if (!admitted) {
            throw new HttpError(401, "The hub's token is missing or wrong. Send it as a bearer header, or as ?token=.");
        }
    }

    private static boolean isFromBrowserWindow(Request request) {
        return header(request, "Accept").startsWith("text/html");
    }

    private static boolean isForRoot(Request request) {
        return request.getMethod().equals("GET") && "/".equals(Request.getPathInContext(request));
    }

    private static String header(Request request, String name) {
        return requireNonNullElse(request.getHeaders().get(name), "");
    }
}
