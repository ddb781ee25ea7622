package dev.reins.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** A peer on Streamable HTTP, which opens a session's stream before it first names that session. */
final class HttpPeer extends TestPeer {
    /** The messages of each stream; the connection's is "". */
    final Map<String, List<Json>> streams = new ConcurrentHashMap<>();

    String connection;

    private final HttpClient http;
    private final URI uri;

    HttpPeer(HttpClient http, URI uri) {
        this.http = http;
        this.uri = uri;
    }

    HttpRequest.Builder request(String session) {
        HttpRequest.Builder request = HttpRequest.newBuilder(uri).header("Authorization", "Bearer " + HubFixture.TOKEN);
        if (connection != null) {
            request.header("Acp-Connection-Id", connection);
        }
        return session.isEmpty() ? request : request.header("Acp-Session-Id", session);
    }

    HttpResponse<String> send(HttpRequest.Builder request) {
        return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    HttpResponse<String> post(String session, String body) {
        return send(request(session)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    @Override
    void write(Json message) {
        String session = message.at("params", "sessionId").string("");
        if (connection != null) {
            listen(session);
            assertThat(post(session, message.toString()).statusCode()).isEqualTo(202);
            return;
        }
        HttpResponse<String> response = post("", message.toString());
        connection = response.headers().firstValue("Acp-Connection-Id").orElseThrow();
        arrived(response.body());
        listen("");
    }

    void listen(String session) {
        List<Json> kept = new CopyOnWriteArrayList<>();
        if (streams.putIfAbsent(session, kept) != null) {
            return;
        }
        HttpRequest request =
                request(session).header("Accept", "text/event-stream").build();
        Stream<String> lines = http.sendAsync(request, HttpResponse.BodyHandlers.ofLines())
                .join()
                .body();
        var _ = CompletableFuture.runAsync(
                () -> lines.filter(line -> line.startsWith("data: ")).forEach(line -> {
                    kept.add(Json.parse(line.substring(6)));
                    arrived(line.substring(6));
                }),
                Thread::startVirtualThread);
    }

    @Override
    public void close() {
        assertThat(send(request("").DELETE()).statusCode()).isEqualTo(202);
    }
}
