package dev.reins.agents.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.agents.web.Addresses;
import dev.reins.agents.web.Web;
import dev.reins.client.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;

/** A JSON document on the web, revalidated by its ETag. {@code list} is the key of the array that it must have. */
public record Document(Web web, URI address, long limit, String list) implements Lookup.Source {
    public static Lookup registry(Shelf shelf, Web web, URI address) {
        return new Document(web, address, 8 << 20, "agents").on(shelf, "registry");
    }

    Lookup on(Shelf shelf, String kind) {
        return new Lookup(shelf, kind + "-" + Shelf.tag(address.toString()), Addresses.shown(address), this);
    }

    @Override
    public Json fetch(Json last) throws IOException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        Web.Reply reply = web.get(address, last.get("etag").string(), limit, body, (bytes, total) -> {});
        try {
            return reply.changed()
                    ? Json.object("etag", reply.etag(), "content", Json.parse(body.toString(UTF_8), 64))
                    : last;
        } catch (IllegalArgumentException e) {
            throw new IOException("the answer is not JSON", e);
        }
    }

    @Override
    public boolean isValid(Json content) {
        return content.get(list).isArray();
    }
}
