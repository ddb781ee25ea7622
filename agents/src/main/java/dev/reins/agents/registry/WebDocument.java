package dev.reins.agents.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.agents.web.DownloadUrls;
import dev.reins.agents.web.HttpFetcher;
import dev.reins.client.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;

/** A JSON document on the web, revalidated by its ETag. {@code list} is the key of the array that it must have. */
public record WebDocument(HttpFetcher http, URI address, long limit, String list) implements CachedLookup.LookupSource {
    public static CachedLookup registry(JsonCache jsonCache, HttpFetcher http, URI address) {
        return new WebDocument(http, address, 8 << 20, "agents").on(jsonCache, "registry");
    }

    CachedLookup on(JsonCache jsonCache, String kind) {
        return new CachedLookup(
                jsonCache, kind + "-" + JsonCache.shortHash(address.toString()), DownloadUrls.shown(address), this);
    }

    @Override
    public Json fetch(Json last) throws IOException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        HttpFetcher.FetchResult reply = http.get(address, last.get("etag").string(), limit, body, (bytes, total) -> {});
        try {
            Json content = reply.changed() ? Json.parse(body.toString(UTF_8), 64) : null;
            return content == null ? last : Json.object("etag", reply.etag(), "content", content);
        } catch (IllegalArgumentException e) {
            throw new IOException("the answer is not JSON", e);
        }
    }

    @Override
    public boolean isValid(Json content) {
        return content.get(list).isArray();
    }
}
