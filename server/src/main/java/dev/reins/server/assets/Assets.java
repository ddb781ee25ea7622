package dev.reins.server.assets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.conventions.Sha256;
import dev.reins.client.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/**
 * Serves the resources in {@code dev/reins/server/page} at the root, and the libraries under {@code /lib}. The page's
 * {@code index.html} is {@code /}, and gets the import map, the manifest and the icons at the start of its head.
 */
public final class Assets extends Handler.Abstract {
    private static final String PAGE = "/dev/reins/server/page";
    private static final String REVALIDATED = "private, no-cache";
    private static final String KEPT = "private, max-age=31536000, immutable";
    private static final String SCRIPT = "text/javascript;charset=utf-8";

    /** A proxy in front may want its own credentials, which a browser sends for a manifest only when told to. */
    private static final String WEB_APP = """
            <link rel="manifest" href="/install/reins.webmanifest" crossorigin="use-credentials">
            <link rel="icon" href="/install/icon.svg" type="image/svg+xml">
            <link rel="apple-touch-icon" href="/install/icon-full-512.png">""";

    /** No part starts with a dot, so none leads out of its folder. */
    private static final Pattern FILE = Pattern.compile("(?:/[\\w-][\\w.-]*+){1,12}");

    private static final Map<String, String> TYPES = Map.of(
            "js", SCRIPT,
            "mjs", SCRIPT,
            "css", "text/css;charset=utf-8",
            "json", "application/json",
            "webmanifest", "application/manifest+json",
            "svg", "image/svg+xml",
            "png", "image/png",
            "woff2", "font/woff2");

    private final String importMap = importMap();

    /** Mermaid writes style elements and attributes as it draws. Those can load nothing from elsewhere. */
    private final String policy = "default-src 'none'; script-src 'self' 'sha256-" + hash(importMap.getBytes(UTF_8))
            + "'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; media-src 'self' data: blob:;"
            + " font-src 'self'; connect-src 'self'; manifest-src 'self'; worker-src 'self'; base-uri 'none';"
            + " form-action 'none'; frame-ancestors 'none'";

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Asset(byte[] content, String type, String caching) {}

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws IOException {
        Asset asset = request.getMethod().matches("GET|HEAD") ? find(Request.getPathInContext(request)) : null;
        if (asset == null) {
            return false;
        }
        String tag = "W/\"" + hash(asset.content()) + "\"";
        HttpFields.Mutable headers = response.getHeaders()
                .put("Content-Security-Policy", policy)
                .put(HttpHeader.CACHE_CONTROL, asset.caching())
                .put(HttpHeader.ETAG, tag)
                .put(HttpHeader.VARY, "Accept-Encoding");
        if (String.valueOf(request.getHeaders().get(HttpHeader.IF_NONE_MATCH)).contains(tag)) {
            response.setStatus(304);
            callback.succeeded();
            return true;
        }
        byte[] body = asset.content();
        if (request.getHeaders().getQualityCSV(HttpHeader.ACCEPT_ENCODING).contains("gzip")) {
            headers.put(HttpHeader.CONTENT_ENCODING, "gzip");
            body = gzip(body);
        }
        headers.put(HttpHeader.CONTENT_TYPE, asset.type());
        response.write(true, ByteBuffer.wrap(body), callback);
        return true;
    }

    private @Nullable Asset find(String path) throws IOException {
        if (path.equals("/")) {
            return index();
        }
        String type = FILE.matcher(path).matches() ? TYPES.get(path.substring(path.lastIndexOf('.') + 1)) : null;
        if (type == null) {
            return null;
        }
        for (WebJar library : WebJar.values()) {
            if (path.startsWith(library.address)) {
                String name = path.substring(library.address.length());
                byte[] content = read(library.folder + name);
                return content == null
                        ? null
                        : new Asset(type.equals(SCRIPT) ? library.asModule(name, content) : content, type, KEPT);
            }
        }
        byte[] content = read(PAGE + path);
        return content == null ? null : new Asset(content, type, REVALIDATED);
    }

    private @Nullable Asset index() throws IOException {
        byte[] content = read(PAGE + "/index.html");
        if (content == null) {
            return null;
        }
        String page = new String(content, UTF_8)
                .replace("<head>", "<head>\n<script type=\"importmap\">" + importMap + "</script>\n" + WEB_APP);
        return new Asset(page.getBytes(UTF_8), "text/html;charset=utf-8", REVALIDATED);
    }

    private static String importMap() {
        Map<String, String> addresses = new TreeMap<>();
        for (WebJar library : WebJar.values()) {
            library.modules.forEach((name, file) -> addresses.put(name, library.address + file));
        }
        return Json.object("imports", addresses).toString();
    }

    private static byte @Nullable [] read(String resource) throws IOException {
        try (InputStream in = Assets.class.getResourceAsStream(resource)) {
            return in == null ? null : in.readAllBytes();
        }
    }

    private static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(content);
        }
        return packed.toByteArray();
    }

    private static String hash(byte[] content) {
        return Base64.getEncoder().encodeToString(Sha256.newDigest().digest(content));
    }
}
